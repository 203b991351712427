"""The wound rules of Warhammer Fantasy Roleplay, first edition: no Discord, files, wall clock or global dice."""
