/** The addresses of the pictures in art/tavern. */
import { artPath, assetUrl } from "../core/content";
import { picture } from "../core/dom";

export const roomPictureUrl = (name: string) => assetUrl(artPath(`tavern/room/${name}`));

export const roomPicture = (name: string, className: string) => picture(roomPictureUrl(name), className);

export const gamePicture = (game: string, name: string, className = "", alt = "") =>
  picture(assetUrl(artPath(`tavern/${game}/${name}`)), className, alt);

export const emblem = (game: string) => gamePicture(game, "emblem", "game-emblem");
