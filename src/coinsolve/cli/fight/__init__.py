"""The commands of FIGHT."""
