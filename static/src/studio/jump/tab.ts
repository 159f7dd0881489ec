import { card } from "../controls";
import type { Open } from "../tab";

export const open: Open = ({ root }) => root.append(card("Jump"));
