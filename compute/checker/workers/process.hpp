#pragma once

#include <sys/types.h>

#include "base/control.hpp"
#include "workers/messages.hpp"

namespace passlens {

/// A worker program, which lies beside this one. It ends with this object, or with the thread that started it.
class WorkerProcess {
public:
    /// `activity` names what it does, as in "The kernel crashed".
    WorkerProcess(const std::string& program, std::string activity);
    ~WorkerProcess();
    WorkerProcess(const WorkerProcess&) = delete;
    WorkerProcess& operator=(const WorkerProcess&) = delete;

    /// Throws the worker's own error, or Incomplete if it dies or the time is up. After that, is_alive() tells
    /// whether it can be asked again.
    Answer ask(const Question& question, const Control& control);
    bool is_alive() const { return pid_ > 0; }
    /// The first megabyte of its standard output.
    std::string printed() const;

private:
    /// Returns its wait status.
    int end();

    std::string activity_;
    pid_t pid_ = 0;
    int socket_ = -1;
    int output_ = -1;
};

/// A worker's main loop: answers questions until its parent lets go.
int serve(const std::function<Answer(const Question&)>& answer);

}  // namespace passlens
