#include "support/version.h"

const char fpcosim_version[] = FPCOSIM_VERSION;
