; The scene needs no code, but status rows and tiles need a game.
