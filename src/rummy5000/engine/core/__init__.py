"""The compiled inside of the engine: cards are small integers, and hands are bitmasks."""
