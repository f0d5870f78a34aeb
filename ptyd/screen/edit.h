/* Erases, inserts and deletes at the cursor. New blanks take the pen's background. */
#pragma once

#include "model.h"

/* `part` is the parameter of ED or EL. */
void edit_erase_display(Screen *screen, int part);
void edit_erase_line(Screen *screen, int part);

void edit_erase_cells(Screen *screen, int count);
void edit_insert_cells(Screen *screen, int count);
void edit_delete_cells(Screen *screen, int count);
void edit_insert_rows(Screen *screen, int count);
void edit_delete_rows(Screen *screen, int count);
void edit_scroll_up(Screen *screen, int count);
void edit_scroll_down(Screen *screen, int count);
