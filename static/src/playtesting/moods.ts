/** The moods of a note, which stores a place in this list, from 1. Each has an icon, `face-<mood>`. */
export const MOODS = ["cross", "bored", "puzzled", "happy", "wow"] as const;
