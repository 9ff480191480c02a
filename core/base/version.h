/* Versions such as 1.2.0, and the ranges of them that a plugin may depend on. */
#ifndef TW_BASE_VERSION_H
#define TW_BASE_VERSION_H

#include "base/text.h"

/* One to three numbers joined by dots, perhaps followed by "-" or "+" and anything. */
bool tw_is_version(tw_text text);

/* Like strcmp. A missing number is 0, what follows the numbers is ignored, and what is no version is 0.0.0. */
int tw_compare_versions(tw_text left, tw_text right);

/* "*", or versions that spaces or commas divide, each after one of >= > <= < = ^. With none, it is ^. */
bool tw_is_version_range(tw_text range);
bool tw_version_is_within(tw_text version, tw_text range);

#endif
