"""The models and textures of the built-in worlds. Space has y up, and characters face +z."""
