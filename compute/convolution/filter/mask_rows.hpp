#pragma once

#include "filter/mask_table.hpp"
#include "filter/mask_tokens.hpp"

namespace passlens {

/// Collects the cells and marks inside one bracket, or outside all, and makes a table of them. `row` is for messages.
class MaskRows {
public:
    MaskRows(std::string_view closer, bool marks_mix) : closer_(closer), marks_mix_(marks_mix) {}

    void add(MaskTable cell, int row);
    void add_comma() { ++commas_; }
    /// Returns whether a row of numbers has ended.
    bool end_row(bool is_last);

    /// Whether a cell has just been added, with no comma after it.
    bool needs_mark() const { return !rows_.back().cells.empty() && commas_ == 0; }
    size_t count() const { return count_; }
    bool is_of_numbers() const { return tables_ == 0; }

    MaskTable table(int row);

private:
    struct Row {
        std::vector<MaskTable> cells;
        std::vector<size_t> runs;  ///< How many cells each run that commas join has.
    };

    void check_marks(int last_row) const;
    MaskTable stacked() const;

    std::string_view closer_;
    bool marks_mix_;
    std::vector<Row> rows_{1};
    size_t count_ = 0, tables_ = 0;
    size_t commas_ = 0;  ///< Since the last cell.
    size_t indent_ = 0;  ///< A spreadsheet's empty columns on the left.
    bool lines_end_in_commas_ = true;
};

/// What "const float k[3][3]" says.
struct Declaration {
    std::string name;
    std::vector<std::string> types;
    std::vector<double> sides;  ///< 0 where it is not known.

    /// Throws InputError if the value does not fit.
    MaskTable applied_to(MaskTable value, Language language) const;
};

}  // namespace passlens
