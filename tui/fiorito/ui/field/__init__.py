"""The field on the screen: its view, its cells, its layout, the cursor and the mouse."""
