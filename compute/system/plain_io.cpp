#include "system/plain_io.hpp"

#include <sys/syscall.h>
#include <unistd.h>

namespace passlens {

int64_t plain_writev(int file, const IoPiece* pieces, int count) {
    return syscall(SYS_writev, file, pieces, count);
}

}  // namespace passlens
