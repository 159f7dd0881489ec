/** A time from the server, in the designer's own zone. */
export const localTime = (time: string) =>
  new Date(time).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
