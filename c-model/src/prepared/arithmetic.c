#include "arithmetic.h"

call_path *fpmi_arithmetic_path(const fpm_operation *op) {
    return arithmetic_path(op);
}
