/* MAGMA's older header name. Only the version 2 interface is here. */
#ifndef BASALT_MAGMA_H
#define BASALT_MAGMA_H

#include "magma_v2.h"

#endif
