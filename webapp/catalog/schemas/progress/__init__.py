"""The schemas of what records a player's progress: quests and rosettes."""
