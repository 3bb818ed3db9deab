/* The bytes that a terminal sends for keys and the mouse, turned into actions. */
#pragma once

#include "app/play/display.h"

enum { KEY_SUSPEND = 26 }; /* Ctrl-Z */

/* Starts as all zeros. Whoever reads the terminal appends to `bytes`, and sets `heard_at`. */
struct typing {
    char bytes[256]; /* a string: not yet decoded */
    double heard_at;

    /* A terminal reports no release, so a key is held until its repeats stop. 0 if it is up. */
    double held_until[KEY_F12 + 1];
};

/* `cells` is the terminal's size in characters. Returns false once nothing is waiting. */
bool typing_next(struct typing *typing, struct size cells, double now, struct action *action);
