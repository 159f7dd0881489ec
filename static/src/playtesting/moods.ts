/** A note's mood is a place in this list, counted from 1. Each has an icon, `face-<mood>`. */
export const MOODS = ["cross", "bored", "puzzled", "happy", "wow"] as const;
