/** A tab imports its own styles, and the build gathers them into one sheet. */
declare module "*.css";
