#include "batch/worker_pool.h"
