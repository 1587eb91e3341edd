"""Stars, badges and days in a row: earning them, keeping them, and the screen that shows them."""
