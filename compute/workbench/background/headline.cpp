#include "background/headline.hpp"

#include "base/text.hpp"
#include "findings/finding_text.hpp"
#include "programs/verdict.hpp"
#include "remedies/remedies.hpp"

namespace passlens {
namespace {

bool is_race(const Finding& finding) {
    return finding.kind == FindingKind::stale_read || finding.kind == FindingKind::write_race ||
           finding.kind == FindingKind::unordered_commands;
}

bool crosses_groups(const Finding& finding) {
    return finding.is_fault() && finding.kind == FindingKind::stale_read && finding.across == Across::groups &&
           finding.layout && finding.layout->is_picture;
}

class HeadlineWriter {
public:
    explicit HeadlineWriter(const Grounds& grounds)
        : grounds_(&grounds), with_guess_(grounds.is_guessed ? " with the guessed launch" : "") {}

    Headline write() const {
        const auto& picture = grounds_->picture;
        const auto fault = std::ranges::find_if(grounds_->findings, &Finding::is_fault);
        const bool is_faulty = fault != grounds_->findings.end();
        if (picture && picture->agreement == Agreement::differs)
            return said(Agreement::differs, "Wrong",
                        fmt::format("{}. {}", share(), is_faulty ? sentence_on(*fault) : why_wrong()));
        if (is_faulty) return faulty(*fault);
        if (picture && picture->agreement == Agreement::incomplete) return {Agreement::incomplete, picture->sentence()};
        return picture ? matching() : unjudged();
    }

private:
    Headline said(Agreement agreement, std::string_view verdict, const std::string& rest) const {
        return {agreement, std::string(trimmed(fmt::format("{}{}: {}", verdict, with_guess_, rest)))};
    }

    /// A percentage only where it cannot be mistaken for none or all.
    std::string share() const {
        const int64_t count = grounds_->picture->difference.pixels;
        const int64_t total = grounds_->picture->total_pixels;
        const double percent = 100.0 * static_cast<double>(count) / static_cast<double>(total);
        if (percent >= 1 && percent <= 99) return fmt::format("{:.0f}% of {}", percent, grounds_->pixels);
        const std::string_view own = grounds_->pixels;
        if (count == total) return fmt::format("all {}", own);
        return percent > 99 ? fmt::format("nearly all {}", own)
                            : fmt::format("{} of {} {}", fmt::group_digits(count), fmt::group_digits(total), own);
    }

    std::string sentence_on(const Finding& fault) const {
        const std::string line = fault.place.line > 0 ? fmt::format(" (line {})", fault.place.line) : "";
        // The pass is known of no one finding, so it is named only where all such races are on one line.
        const bool is_that_race = grounds_->overdue_pass && crosses_groups(fault) &&
                                  std::ranges::all_of(grounds_->findings, [&](const Finding& each) {
                                      return !crosses_groups(each) || each.place == fault.place;
                                  });
        if (!is_that_race) return fmt::format("{}{}.", describe(fault).title, line);
        return fmt::format("It reads pixels of pass {} that another {} has not written yet{}.", *grounds_->overdue_pass,
                           fault.is_cuda ? "block" : "work-group", line);
    }

    std::string why_wrong() const {
        const std::string unfinished =
            grounds_->check == Grounds::Check::unfinished ? " The check did not finish. " + grounds_->obstacle : "";
        if (grounds_->mistake) return "Likely cause: " + grounds_->mistake->message + unfinished;
        const Verdict& picture = *grounds_->picture;
        const std::string extent = picture.reason.empty()
                                       ? fmt::format("The largest error is {:.5g}.", picture.difference.max_error)
                                       : std::string(trimmed(picture.reason));
        if (grounds_->check == Grounds::Check::running) return extent + " Checking why…";
        if (grounds_->check != Grounds::Check::finished) return extent + unfinished;
        return extent + " No fault of memory or order explains it.";
    }

    Headline faulty(const Finding& fault) const {
        const auto& picture = grounds_->picture;
        const bool is_lucky = picture && picture->matches() && !picture->arithmetic_unchecked;
        return {Agreement::differs, fmt::format("{}{}. {}",
                                                !is_lucky        ? "Faulty"
                                                : is_race(fault) ? "Right only by luck of the schedule"
                                                                 : "Right only by luck",
                                                with_guess_, sentence_on(fault))};
    }

    std::string no_fault() const {
        const auto notes = std::ssize(grounds_->findings);
        return "the check found no fault" + (notes > 0 ? ", only " + counted(notes, "note") : "");
    }

    Headline matching() const {
        const Verdict& picture = *grounds_->picture;
        const bool is_exact = picture.agreement == Agreement::equal;
        const std::string match =
            is_exact ? "every pixel matches the reference"
                     : fmt::format("rounding explains all errors, of up to {:.3g}", picture.difference.max_error);
        if (grounds_->check == Grounds::Check::running) return {.text = "The picture matches. Checking for races…"};
        if (grounds_->check == Grounds::Check::none)
            return {picture.agreement, fmt::format("Matches: {}. One picture cannot rule out a race.", match)};
        if (grounds_->check == Grounds::Check::unfinished)
            return said(Agreement::incomplete, "Incomplete",
                        "the picture matches, but the check did not finish. " + grounds_->obstacle);
        if (picture.arithmetic_unchecked)
            return said(picture.agreement, "Half checked",
                        no_fault() + ", but there is no filter to hold the arithmetic against.");
        return said(picture.agreement, "Right", fmt::format("{}, and {}.", match, no_fault()));
    }

    Headline unjudged() const {
        if (grounds_->check == Grounds::Check::running) return {.text = "Comparing with the reference…"};
        if (grounds_->check != Grounds::Check::finished)
            return said(Agreement::incomplete, "Incomplete", "the check did not finish. " + grounds_->obstacle);
        return said(Agreement::incomplete, "Incomplete",
                    fmt::format("{}, but no picture was judged. {}", no_fault(), grounds_->obstacle));
    }

    const Grounds* grounds_;
    std::string with_guess_;
};

}  // namespace

std::string Headline::marked() const {
    constexpr const char* symbols[] = {"✓ ", "≈ ", "✗ ", "? "};
    static_assert(std::size(symbols) == std::size(Names<Agreement>::words));
    return agreement ? symbols[static_cast<size_t>(*agreement)] + text : text;
}

Headline headline_of(const Grounds& grounds) {
    return HeadlineWriter(grounds).write();
}

Headline headline_of(const ProgramCheck& check, const Verdict& picture) {
    return headline_of({.picture = picture,
                        .check = check.gaps.empty() ? Grounds::Check::finished : Grounds::Check::unfinished,
                        .findings = check.findings(),
                        .obstacle = check.gaps.empty() ? "" : check.gaps[0]});
}

Headline headline_of(const Remedy& remedy) {
    const Replay& check = remedy.check;
    return headline_of({.picture = remedy.verdict,
                        .check = check.unfinished.empty() ? Grounds::Check::finished : Grounds::Check::unfinished,
                        .findings = check.findings,
                        .obstacle = check.unfinished});
}

}  // namespace passlens
