"""The words for conditions, events and results, which every card shares."""
