/* Select Graphic Rendition: CSI m, read into the pen and written from a style. */
#pragma once

#include "model.h"

void sgr_apply(Screen *screen, const Params *params);
/* Appends the sequence that gives any pen this style, its link aside. */
void sgr_append(const Style *style, const Pool *pool, GString *out);
