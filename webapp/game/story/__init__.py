"""Scenes: the script language, its conditions and prompts, the stage, speech and quests."""
