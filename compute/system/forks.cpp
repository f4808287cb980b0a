#include "system/forks.hpp"

#include <pthread.h>

namespace passlens {

void call_in_forked_children(void (*call)()) {
    pthread_atfork(nullptr, nullptr, call);
}

}  // namespace passlens
