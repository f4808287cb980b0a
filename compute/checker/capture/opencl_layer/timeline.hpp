#pragma once

#include <deque>
#include <functional>
#include <set>

#include "opencl_layer/blocks.hpp"
#include "opencl_layer/driver.hpp"

namespace passlens::layer {

/// One call of the program's, which becomes one or more commands.
struct Step {
    std::string name;
    int stack = -1;
    int queue = 0;
    bool blocks = false;
    std::vector<int> after;            ///< Steps.
    std::function<Actions()> actions;  ///< Asked when it is issued. Without any, it is a marker.
    bool is_user_event = false;        ///< That is not set yet.
    bool is_awaited = false;
    int first_command = -1, last_command = -1;

    bool is_issued() const { return last_command >= 0; }
};

/// How a command stands to the others of a queue that is out of order.
enum class Joining : uint8_t { none, marker, barrier };

/// Orders the program's calls by their queues and events, and issues them to the journal. The replay runs commands as
/// they were issued, so those that wait for a user event are held back until it is set.
class Timeline {
public:
    explicit Timeline(Journal& journal) : journal_(&journal) {}

    void add_queue(cl_command_queue queue, bool is_in_order);
    /// Gives it its queue's number and all that it must wait for.
    void place(Step& step, cl_command_queue queue, std::span<const cl_event> events, Joining joining);
    /// Returns its number. `queue` may be null.
    int add(Step step, cl_command_queue queue = nullptr, Joining joining = Joining::none);
    void name_step(cl_event event, int step) { events_[event] = step; }
    void set_user_event(cl_event event);

    std::vector<int> steps_of(std::span<const cl_event> events) const;
    /// Once these have ended, so has all that is in the queue.
    std::vector<int> last_steps_of(cl_command_queue queue);
    /// The host knows that these have ended.
    void await(std::vector<int> steps, const std::string& name, int stack);
    /// Whether one of `steps` is `earlier`, or begins after it ends.
    bool follows(std::vector<int> steps, int earlier) const;
    /// Whether nothing else can be running once this step has ended.
    bool is_alone(int step);

    const Step& operator[](int step) const { return steps_[step]; }
    bool holds_any() const { return !held_.empty(); }
    /// For what must come after all that has been enqueued so far.
    void add_behind_held(Step step);

private:
    struct Queue {
        int number = 0;
        bool is_in_order = true;
        int barrier = -1;     ///< In order, each command is one.
        std::set<int> since;  ///< The steps after it that no later one of the queue waits for.
    };

    bool try_to_issue(Step& step);

    Journal* journal_;
    std::deque<Step> steps_;
    std::vector<int> held_;
    std::vector<Step> behind_held_;
    std::map<cl_command_queue, Queue> queues_;
    std::map<cl_event, int> events_;
    int queue_count_ = 0;
};

}  // namespace passlens::layer
