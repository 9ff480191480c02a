/* The type of an unquoted YAML scalar. libyaml gives none, and YAML 1.1's would turn `no` and `n` into booleans. */
#ifndef TW_DOCUMENT_YAML_SCALAR_H
#define TW_DOCUMENT_YAML_SCALAR_H

#include "base/value.h"

tw_value tw_type_plain_scalar(tw_text text);

#endif
