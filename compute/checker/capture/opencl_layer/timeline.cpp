#include "opencl_layer/timeline.hpp"

namespace passlens::layer {

void Timeline::add_queue(cl_command_queue queue, bool is_in_order) {
    queues_[queue] = {++queue_count_, is_in_order};
}

void Timeline::place(Step& step, cl_command_queue queue, std::span<const cl_event> events, Joining joining) {
    const Queue& state = queues_[queue];
    step.queue = state.number;
    step.after = joining != Joining::none && events.empty() ? std::vector(state.since.begin(), state.since.end())
                                                            : steps_of(events);
    if (state.barrier >= 0) step.after.push_back(state.barrier);
}

int Timeline::add(Step step, cl_command_queue queue, Joining joining) {
    const int number = static_cast<int>(steps_.size());
    if (queue) {
        Queue& state = queues_[queue];
        for (const int earlier : step.after) state.since.erase(earlier);
        if (state.is_in_order || joining == Joining::barrier)
            state.barrier = number;
        else
            state.since.insert(number);
    }
    if (!try_to_issue(steps_.emplace_back(std::move(step)))) held_.push_back(number);
    return number;
}

bool Timeline::try_to_issue(Step& step) {
    if (step.is_user_event) return false;
    HostCommand command{.name = step.name, .queue = step.queue};
    for (const int earlier : step.after) {
        if (!steps_[earlier].is_issued()) return false;
        command.after.push_back(steps_[earlier].last_command);
    }
    Actions actions = step.actions ? std::exchange(step.actions, {})() : Actions();
    if (actions.empty()) actions.emplace_back(Marker());
    for (Action& action : actions) {
        command.blocks = step.blocks && &action == &actions.back();
        command.action = std::move(action);
        step.last_command = journal_->issue(command, step.stack);
        command.after = {step.last_command};
    }
    step.first_command = step.last_command + 1 - static_cast<int>(actions.size());
    return true;
}

void Timeline::set_user_event(cl_event event) {
    for (const int step : steps_of({&event, 1})) steps_[step].is_user_event = false;
    for (const int step : std::exchange(held_, {}))
        if (!try_to_issue(steps_[step])) held_.push_back(step);
    for (Step& step : std::exchange(behind_held_, {})) add_behind_held(std::move(step));
}

void Timeline::add_behind_held(Step step) {
    if (holds_any())
        behind_held_.push_back(std::move(step));
    else
        try_to_issue(step);
}

std::vector<int> Timeline::steps_of(std::span<const cl_event> events) const {
    std::vector<int> steps;
    for (cl_event event : events)
        if (const auto known = events_.find(event); known != events_.end()) steps.push_back(known->second);
    return steps;
}

std::vector<int> Timeline::last_steps_of(cl_command_queue queue) {
    Queue& state = queues_[queue];
    std::erase_if(state.since, [&](int step) { return steps_[step].is_awaited; });
    std::vector<int> steps(state.since.begin(), state.since.end());
    if (state.barrier >= 0) steps.push_back(state.barrier);
    return steps;
}

void Timeline::await(std::vector<int> steps, const std::string& name, int stack) {
    std::erase_if(steps, [&](int step) { return steps_[step].is_awaited; });
    if (std::ranges::any_of(steps, [&](int step) { return !steps_[step].blocks; }))
        add({name, stack, steps_[steps[0]].queue, true, steps});
    while (!steps.empty()) {
        Step& step = steps_[steps.back()];
        steps.pop_back();
        if (!std::exchange(step.is_awaited, true)) steps.insert(steps.end(), step.after.begin(), step.after.end());
    }
}

bool Timeline::is_alone(int step) {
    for (const auto& [queue, state] : queues_)
        for (const int other : last_steps_of(queue))
            if (!steps_[other].is_awaited && !follows({step}, other)) return false;
    return true;
}

bool Timeline::follows(std::vector<int> steps, int earlier) const {
    for (std::set<int> visited; !steps.empty();) {
        const int step = steps.back();
        steps.pop_back();
        if (step == earlier) return true;
        if (step > earlier && visited.insert(step).second)
            steps.insert(steps.end(), steps_[step].after.begin(), steps_[step].after.end());
    }
    return false;
}

}  // namespace passlens::layer
