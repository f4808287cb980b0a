#include "debugger/order_popup.hpp"

#include <QFormLayout>

#include "guess/group_side.hpp"
#include "widgets/design.hpp"
#include "widgets/fields.hpp"

namespace passlens {
namespace {

constexpr const char* schedule_meanings[] = {
    "All work-items move together, as authors tend to imagine. No device does.",
    "One group at a time, from the first to the last.", "One group at a time, from the last to the first.",
    "One group at a time, in an order that the seed decides.",
    "Several groups run at once, and drift apart as the seed decides."};
static_assert(std::size(schedule_meanings) == std::size(Names<Schedule>::words));

template <typename Value>
std::function<void(Value)> order_setter(Session& session, auto member) {
    return [&session, member](Value value) {
        Order order = session.order();
        order.*member = value;
        session.set_order(order);
    };
}

}  // namespace

OrderPopup::OrderPopup(Session& session, QWidget* opener)
    : QFrame(opener, Qt::Popup),
      session_(&session),
      schedule_(choice_box<Schedule>("schedule", order_setter<Schedule>(session, &Order::schedule))),
      group_(named(new QComboBox, "group size")),
      seed_(spin_box("seed", 0, 9999, order_setter<int>(session, &Order::seed))),
      resident_(spin_box("resident groups", 1, 9999, order_setter<int>(session, &Order::resident_groups))),
      meaning_(paragraph("schedule meaning")) {
    setFrameShape(QFrame::StyledPanel);
    setAttribute(Qt::WA_NoMouseReplay);  // Or a click on the opener would close it and open it again.
    setFixedWidth(280);
    schedule_->setToolTip("The order in which the replay runs the work-groups");
    seed_->setToolTip("Another seed gives another order. The same one gives the same result on every machine");
    resident_->setToolTip("How many groups the pretended GPU holds at a time");
    group_->setToolTip("Changes the launch: its groups, the rounding of its range, and tiles that follow from them");
    meaning_->setFont(font_of(Type::caption));
    meaning_->setMinimumHeight(2 * meaning_->fontMetrics().lineSpacing());
    set_tint(meaning_, Tint::quiet);
    group_->setPlaceholderText("any");
    for (const int side : {2, 4, 8, 16, 32, 64}) group_->addItem(QString::number(side), side);
    connect(group_, &QComboBox::activated, this, [this] {
        session_->edit_kernel([&](KernelSpec& spec) {
            set_group_side(spec, group_->currentData().toInt(), session_->document().kernel_text,
                           session_->diagnosis().inspection);
        });
    });
    auto* form = new QFormLayout(this);
    form->setContentsMargins(space::margin, space::margin, space::margin, space::margin);
    form->addRow("Schedule", schedule_);
    form->addRow(meaning_);
    form->addRow("Seed", seed_);
    form->addRow("Groups at once", resident_);
    form->addRow("Group side", group_);
}

void OrderPopup::pop_up() {
    adjustSize();
    move(parentWidget()->mapToGlobal(QPoint(0, -height() - space::tight)));
    show();
    schedule_->setFocus();
}

void OrderPopup::show_kernel(const KernelSpec& spec) {
    const Order& order = session_->order();
    schedule_->setCurrentIndex(static_cast<int>(order.schedule));
    meaning_->setText(schedule_meanings[static_cast<size_t>(order.schedule)]);
    show_value(seed_, static_cast<int>(order.seed));
    show_value(resident_, static_cast<int>(order.resident_groups));
    seed_->setEnabled(order.schedule == Schedule::shuffled || order.schedule == Schedule::gpu);
    resident_->setEnabled(order.schedule == Schedule::gpu);
    const auto side = group_side(spec);
    group_->setEnabled(side.has_value());
    group_->setCurrentIndex(group_->findData(side.value_or(0)));
}

}  // namespace passlens
