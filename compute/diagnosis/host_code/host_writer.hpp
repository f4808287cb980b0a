#pragma once

#include "launch/job.hpp"
#include "projects/kernel_spec.hpp"

namespace passlens {

/// Walks through a job and writes its host code. OpenCL and CUDA each supply their calls.
class HostWriter {
public:
    HostWriter(const Job& job, const KernelSpec& spec, const Inspection& kernels)
        : job_(&job), spec_(&spec), kernels_(&kernels) {}
    virtual ~HostWriter() = default;

    std::string text();

protected:
    /// One of the job's launches, as written, as bound and as compiled.
    struct Call {
        size_t number;
        const LaunchSpec& spec;
        const RepeatedLaunch& launch;
        const Signature& kernel;

        std::string argument_name(size_t index) const { return fmt::format("argument{}_{}", number, index + 1); }
        std::string about_argument(size_t index) const {
            return fmt::format("{} = {}", kernel.parameters[index].name, spec.args[index].text());
        }
        std::string about_range() const { return fmt::format("{}", fmt::join(spec.global, ", ")); }
    };

    /// What stands before the function.
    virtual void add_preamble() = 0;
    /// The function's head, up to the host's pointers.
    virtual std::string head() const = 0;
    virtual void add_buffer(size_t slot, const std::string& about) = 0;
    virtual void add_copy(size_t slot, const Transfer& copy, const std::string& host, bool to_device) = 0;
    /// What all of its repeats share.
    virtual void prepare_launch(const Call& call) = 0;
    virtual void add_launch(const Call& call) = 0;
    virtual void add_ending() {}

    const Job& job() const { return *job_; }
    /// With a suffix, so that no buffer's name can be a keyword or one of ours.
    std::string name(size_t slot) const;
    /// `about` may be the user's text. It becomes a comment.
    void line(const std::string& code, const std::string& about = {});
    static std::string host_at(const std::string& host, size_t offset, bool is_const);

private:
    void add_repeats(const Call& call);
    void open(const std::string& code, const std::string& about = {});
    void close();

    const Job* job_;
    const KernelSpec* spec_;
    const Inspection* kernels_;
    std::string code_;
    size_t depth_ = 0;
};

std::string opencl_host_code(const Job& job, const KernelSpec& spec, const Inspection& kernels);
std::string cuda_host_code(const Job& job, const KernelSpec& spec, const Inspection& kernels);

}  // namespace passlens
