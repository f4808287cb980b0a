#include "widgets/flat_style.hpp"

#include <QAbstractScrollArea>
#include <QAbstractSpinBox>
#include <QComboBox>

#include "widgets/control_painter.hpp"
#include "widgets/design.hpp"

namespace passlens {
namespace {

constexpr int control_height = 26;
constexpr int row_height = 24;
constexpr int chevron_room = 18;

bool has_property(const QWidget* widget, const char* name) {
    return widget && widget->property(name).toBool();
}

bool is_primary(const QStyleOption* option, const QWidget* widget) {
    const auto* button = qstyleoption_cast<const QStyleOptionButton*>(option);
    return option->state.testFlag(QStyle::State_Enabled) &&
           (has_property(widget, "primary") ||
            (button && button->features.testFlag(QStyleOptionButton::DefaultButton)));
}

bool is_inside_a_box(const QWidget* widget) {
    const QWidget* parent = widget ? widget->parentWidget() : nullptr;
    return qobject_cast<const QAbstractSpinBox*>(parent) || qobject_cast<const QComboBox*>(parent);
}

/// Coloured text stays legible on a selected row.
QStyleOptionViewItem softly_selected(QStyleOptionViewItem item) {
    item.palette.setColor(QPalette::Highlight, accent_wash(item.palette));
    item.palette.setColor(QPalette::HighlightedText, item.palette.color(QPalette::Text));
    item.state &= ~QStyle::State_HasFocus;
    return item;
}

QRect chevron_box(const QRect& control) {
    return {control.right() - chevron_room, control.top(), chevron_room, control.height()};
}

QRect bottom_line_of(const QRect& box) {
    return {box.left(), box.bottom(), box.width(), 1};
}

}  // namespace

void FlatStyle::drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                              const QWidget* widget) const {
    ControlPainter paint(*painter, *option);
    const auto* frame = qstyleoption_cast<const QStyleOptionFrame*>(option);
    const auto* item = qstyleoption_cast<const QStyleOptionViewItem*>(option);
    if (element == PE_PanelItemViewRow && item) {
        const QStyleOptionViewItem soft = softly_selected(*item);
        return QProxyStyle::drawPrimitive(element, &soft, painter, widget);
    }
    switch (element) {
    case PE_PanelButtonCommand:
        return paint.button(is_primary(option, widget));
    case PE_PanelButtonTool:
        return paint.quiet_button();
    case PE_IndicatorCheckBox:
    case PE_IndicatorItemViewItemCheck:
        return paint.check_box();
    case PE_IndicatorRadioButton:
        return paint.radio_button();
    case PE_IndicatorArrowUp:
        return paint.chevron(option->rect, Qt::UpArrow);
    case PE_IndicatorArrowDown:
        return paint.chevron(option->rect, Qt::DownArrow);
    case PE_IndicatorArrowLeft:
        return paint.chevron(option->rect, Qt::LeftArrow);
    case PE_IndicatorArrowRight:
        return paint.chevron(option->rect, Qt::RightArrow);
    case PE_FrameFocusRect:
        return paint.focus_ring();
    case PE_Frame:
    case PE_FrameMenu:
    case PE_FrameGroupBox:
        return paint.outline();
    case PE_PanelMenu:
    case PE_PanelTipLabel:
        return paint.rounded(option->rect, 0, colour_of(Tint::card), colour_of(Tint::line));
    case PE_PanelStatusBar:
    case PE_FrameTabWidget:
        return painter->fillRect(QRect(option->rect.topLeft(), QSize(option->rect.width(), 1)), colour_of(Tint::line));
    case PE_FrameLineEdit:
    case PE_FrameStatusBarItem:
    case PE_FrameTabBarBase:
    case PE_IndicatorToolBarHandle:
        return;
    case PE_PanelLineEdit:
        if (frame && frame->lineWidth > 0) return paint.field();
        if (is_inside_a_box(widget)) return;
        break;
    default:
        break;
    }
    QProxyStyle::drawPrimitive(element, option, painter, widget);
}

void FlatStyle::draw_push_button(QStyleOptionButton button, QPainter* painter, const QWidget* widget) const {
    {
        ControlPainter paint(*painter, button);
        if (button.features.testFlag(QStyleOptionButton::Flat))
            paint.quiet_button();
        else
            paint.button(is_primary(&button, widget));
        if (button.features.testFlag(QStyleOptionButton::HasMenu))
            paint.chevron(chevron_box(button.rect), Qt::DownArrow);
    }
    button.rect = subElementRect(SE_PushButtonContents, &button, widget);
    if (is_primary(&button, widget)) {
        const QColor white = button.palette.color(QPalette::HighlightedText);
        button.palette.setColor(QPalette::ButtonText, white);
        if (QPixmap icon = button.icon.pixmap(button.iconSize, painter->device()->devicePixelRatioF());
            !icon.isNull()) {
            QPainter over(&icon);
            over.setCompositionMode(QPainter::CompositionMode_SourceIn);
            over.fillRect(icon.rect(), white);
            over.end();
            button.icon = icon;
        }
    }
    QProxyStyle::drawControl(CE_PushButtonLabel, &button, painter, widget);
}

void FlatStyle::draw_menu_item(QStyleOptionMenuItem item, QPainter* painter, const QWidget* widget) const {
    const QRect box = item.rect.adjusted(space::tight, 0, -space::tight, 0);
    if (item.menuItemType == QStyleOptionMenuItem::Separator && item.text.isEmpty())
        return painter->fillRect(QRect(box.left(), box.center().y(), box.width(), 1), colour_of(Tint::line));
    if (item.state.testFlag(State_Selected) && item.state.testFlag(State_Enabled))
        ControlPainter(*painter, item).rounded(box, space::tight, accent_wash(item.palette));
    item.state &= ~State_Selected;
    item.rect = box;
    QProxyStyle::drawControl(CE_MenuItem, &item, painter, widget);
}

void FlatStyle::drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                            const QWidget* widget) const {
    const QRect& box = option->rect;
    const auto* button = qstyleoption_cast<const QStyleOptionButton*>(option);
    const auto* menu = qstyleoption_cast<const QStyleOptionMenuItem*>(option);
    const auto* frame = qstyleoption_cast<const QStyleOptionFrame*>(option);
    const auto* item = qstyleoption_cast<const QStyleOptionViewItem*>(option);
    const auto* progress = qstyleoption_cast<const QStyleOptionProgressBar*>(option);
    if (element == CE_PushButton && button) return draw_push_button(*button, painter, widget);
    if (element == CE_MenuItem && menu) return draw_menu_item(*menu, painter, widget);
    if (element == CE_MenuBarItem && menu) {
        painter->fillRect(box, option->palette.window());
        if (option->state.testFlag(State_Selected))
            ControlPainter(*painter, *option).rounded(box, space::tight, option->palette.color(QPalette::Button));
        return drawItemText(
            painter, box,
            Qt::AlignCenter | (option->state.testFlag(State_HasFocus) ? Qt::TextShowMnemonic : Qt::TextHideMnemonic),
            option->palette, option->state.testFlag(State_Enabled), menu->text, QPalette::WindowText);
    }
    if (element == CE_ItemViewItem && item) {
        const QStyleOptionViewItem soft = softly_selected(*item);
        return QProxyStyle::drawControl(element, &soft, painter, widget);
    }
    if (element == CE_ShapedFrame && frame) {
        if (frame->frameShape == QFrame::StyledPanel && !qobject_cast<const QAbstractScrollArea*>(widget))
            return ControlPainter(*painter, *option).card();
        if (frame->frameShape == QFrame::HLine)
            return painter->fillRect(box.left(), box.center().y(), box.width(), 1, colour_of(Tint::line));
        if (frame->frameShape == QFrame::VLine)
            return painter->fillRect(box.center().x(), box.top(), 1, box.height(), colour_of(Tint::line));
    }
    if (element == CE_ProgressBarContents && progress && progress->maximum > progress->minimum) {
        QRectF done = box;
        done.setWidth(done.width() * std::max(progress->progress - progress->minimum, 0) /
                      (progress->maximum - progress->minimum));
        return ControlPainter(*painter, *option).rounded(done, 3, option->palette.color(QPalette::Highlight));
    }
    switch (element) {
    case CE_ProgressBarGroove:
        return ControlPainter(*painter, *option).rounded(box, 3, colour_of(Tint::line));
    case CE_TabBarTabShape:
        return ControlPainter(*painter, *option).tab(option->state.testFlag(State_Selected));
    case CE_Splitter:
        return painter->fillRect(
            box, option->state.testFlag(State_Sunken) ? option->palette.color(QPalette::Link) : colour_of(Tint::line));
    case CE_HeaderSection:
    case CE_HeaderEmptyArea:
        painter->fillRect(box, option->palette.window());
        return painter->fillRect(bottom_line_of(box), colour_of(Tint::line));
    case CE_ToolBar:
    case CE_MenuBarEmptyArea:
        return painter->fillRect(box, option->palette.window());
    case CE_MenuEmptyArea:
        return;
    default:
        QProxyStyle::drawControl(element, option, painter, widget);
    }
}

void FlatStyle::draw_tool_button(QStyleOptionToolButton button, QPainter* painter, const QWidget* widget) const {
    const bool is_on = button.state.testFlag(State_On);
    const bool is_tab = has_property(widget, "tab");
    {
        ControlPainter paint(*painter, button);
        if (is_tab)
            paint.tab(is_on);
        else if (button.state.testFlag(State_AutoRaise))
            paint.quiet_button();
        else
            paint.button(false);
        if (button.features.testFlag(QStyleOptionToolButton::MenuButtonPopup) ||
            (button.features.testFlag(QStyleOptionToolButton::HasMenu) &&
             button.toolButtonStyle != Qt::ToolButtonIconOnly)) {
            paint.chevron(chevron_box(button.rect), Qt::DownArrow);
            button.rect.adjust(0, 0, space::tight - chevron_room, 0);
        }
    }
    if (button.state.testFlag(State_Enabled) && (is_tab || is_on))
        button.palette.setColor(QPalette::ButtonText, !is_on   ? colour_of(Tint::quiet)
                                                      : is_tab ? button.palette.color(QPalette::Text)
                                                               : button.palette.color(QPalette::Link));
    const int side = button.toolButtonStyle == Qt::ToolButtonTextBesideIcon && !button.icon.isNull() ? space::tight : 0;
    const int above = button.toolButtonStyle == Qt::ToolButtonTextUnderIcon ? space::tight : 0;
    button.rect.adjust(side, above, 0, -above);
    drawControl(CE_ToolButtonLabel, &button, painter, widget);
}

void FlatStyle::drawComplexControl(ComplexControl control, const QStyleOptionComplex* option, QPainter* painter,
                                   const QWidget* widget) const {
    const auto part = [&](SubControl which) { return subControlRect(control, option, which, widget); };
    if (const auto* button = qstyleoption_cast<const QStyleOptionToolButton*>(option))
        return draw_tool_button(*button, painter, widget);
    if (const auto* combo = qstyleoption_cast<const QStyleOptionComboBox*>(option)) {
        QStyleOptionComboBox face = *combo;
        face.state &= ~State_On;
        ControlPainter paint(*painter, face);
        if (combo->editable)
            paint.field();
        else if (combo->frame)
            paint.button(false);
        else
            paint.quiet_button();
        return paint.chevron(part(SC_ComboBoxArrow), Qt::DownArrow);
    }
    if (const auto* spin = qstyleoption_cast<const QStyleOptionSpinBox*>(option)) {
        ControlPainter paint(*painter, *option);
        if (spin->frame) paint.field();
        if (spin->buttonSymbols == QAbstractSpinBox::NoButtons) return;
        paint.chevron(part(SC_SpinBoxUp).translated(0, 1), Qt::UpArrow,
                      spin->stepEnabled.testFlag(QAbstractSpinBox::StepUpEnabled));
        return paint.chevron(part(SC_SpinBoxDown).translated(0, -1), Qt::DownArrow,
                             spin->stepEnabled.testFlag(QAbstractSpinBox::StepDownEnabled));
    }
    const auto* slider = qstyleoption_cast<const QStyleOptionSlider*>(option);
    if (slider && control == CC_Slider)
        return ControlPainter(*painter, *option)
            .slider(option->rect, part(SC_SliderHandle), slider->orientation, slider->upsideDown);
    if (slider && control == CC_ScrollBar) {
        painter->fillRect(option->rect, option->palette.window());
        if (slider->maximum > slider->minimum)
            ControlPainter(*painter, *option).scroll_handle(part(SC_ScrollBarSlider));
        return;
    }
    QProxyStyle::drawComplexControl(control, option, painter, widget);
}

int FlatStyle::pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const {
    switch (metric) {
    case PM_SplitterWidth:
        return 1;
    case PM_ScrollBarExtent:
        return 10;
    case PM_ScrollBarSliderMin:
        return 28;
    case PM_IndicatorWidth:
    case PM_IndicatorHeight:
    case PM_ExclusiveIndicatorWidth:
    case PM_ExclusiveIndicatorHeight:
    case PM_SliderThickness:
    case PM_SliderLength:
        return 16;
    case PM_ButtonIconSize:
    case PM_ToolBarIconSize:
        return 18;
    case PM_MenuVMargin:
    case PM_ToolTipLabelFrameWidth:
        return space::tight;
    case PM_MenuPanelWidth:
        return 1;
    case PM_TabBarTabShiftVertical:
    case PM_TabBarTabOverlap:
    case PM_TabBarBaseOverlap:
        return 0;
    default:
        return QProxyStyle::pixelMetric(metric, option, widget);
    }
}

int FlatStyle::styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                         QStyleHintReturn* answer) const {
    switch (hint) {
    case SH_ComboBox_Popup:
    case SH_EtchDisabledText:
    case SH_DialogButtonBox_ButtonsHaveIcons:
        return 0;
    case SH_Table_GridLineColor:
        return static_cast<int>(colour_of(Tint::line).rgba());
    case SH_Slider_AbsoluteSetButtons:
        return Qt::LeftButton;
    default:
        return QProxyStyle::styleHint(hint, option, widget, answer);
    }
}

QSize FlatStyle::sizeFromContents(ContentsType type, const QStyleOption* option, const QSize& contents,
                                  const QWidget* widget) const {
    const QSize usual = QProxyStyle::sizeFromContents(type, option, contents, widget);
    const int height = std::max(contents.height() + 6, control_height);
    const auto* tool = qstyleoption_cast<const QStyleOptionToolButton*>(option);
    const auto* menu = qstyleoption_cast<const QStyleOptionMenuItem*>(option);
    if (type == CT_ToolButton && tool) {
        if (tool->toolButtonStyle == Qt::ToolButtonIconOnly && !tool->icon.isNull())
            return {std::max(contents.width() + 6, height), height};
        if (tool->toolButtonStyle == Qt::ToolButtonTextUnderIcon) return contents + QSize(2, 2 * space::tight);
        const int arrow = tool->features.testFlag(QStyleOptionToolButton::HasMenu) ? chevron_room - space::tight : 0;
        if (has_property(widget, "tab")) return {contents.width() + space::margin + arrow, height + space::tight};
        return {std::max(contents.width() + space::usual + arrow, height), height};
    }
    switch (type) {
    case CT_PushButton:
        return {contents.width() + 2 * space::margin, height};
    case CT_ComboBox:
        return {contents.width() + chevron_room + space::margin, height};
    case CT_LineEdit:
    case CT_SpinBox:
        return {usual.width() + space::usual, std::max(contents.height(), control_height)};
    case CT_ItemViewItem:
    case CT_HeaderSection:
        return usual.expandedTo({0, row_height});
    case CT_TabBarTab:
        return usual.expandedTo({0, control_height + space::tight});
    case CT_MenuItem:
        if (menu && menu->menuItemType == QStyleOptionMenuItem::Separator && menu->text.isEmpty())
            return {usual.width(), space::usual + 1};
        return {usual.width() + space::margin, std::max(usual.height(), row_height)};
    default:
        return usual;
    }
}

QRect FlatStyle::subElementRect(SubElement element, const QStyleOption* option, const QWidget* widget) const {
    const QRect usual = QProxyStyle::subElementRect(element, option, widget);
    const auto* frame = qstyleoption_cast<const QStyleOptionFrame*>(option);
    return element == SE_LineEditContents && frame && frame->lineWidth > 0
               ? usual.adjusted(space::tight, 0, -space::tight, 0)
               : usual;
}

QRect FlatStyle::subControlRect(ComplexControl control, const QStyleOptionComplex* option, SubControl part,
                                const QWidget* widget) const {
    const QRect& box = option->rect;
    if (control == CC_ComboBox && part == SC_ComboBoxArrow) return chevron_box(box);
    if (control == CC_ComboBox && part == SC_ComboBoxEditField)
        return box.adjusted(space::usual - 1, 1, -chevron_room, -1);
    const auto* bar = qstyleoption_cast<const QStyleOptionSlider*>(option);
    if (control == CC_ScrollBar && bar) {
        // It has no arrows, so the handle travels its whole length.
        const bool is_level = bar->orientation == Qt::Horizontal;
        const int length = is_level ? box.width() : box.height();
        const double shown = bar->pageStep / std::max(1.0 * bar->maximum - bar->minimum + bar->pageStep, 1.0);
        const int handle =
            std::min(std::max(qRound(shown * length), pixelMetric(PM_ScrollBarSliderMin, option, widget)), length);
        const int start =
            sliderPositionFromValue(bar->minimum, bar->maximum, bar->sliderPosition, length - handle, bar->upsideDown);
        const auto stretch = [&](int from, int to) {
            return is_level ? QRect(from, 0, to - from, box.height()) : QRect(0, from, box.width(), to - from);
        };
        return part == SC_ScrollBarSlider    ? stretch(start, start + handle)
               : part == SC_ScrollBarSubPage ? stretch(0, start)
               : part == SC_ScrollBarAddPage ? stretch(start + handle, length)
               : part == SC_ScrollBarGroove  ? stretch(0, length)
                                             : QRect();
    }
    const QRect usual = QProxyStyle::subControlRect(control, option, part, widget);
    return control == CC_SpinBox && part == SC_SpinBoxEditField ? usual.adjusted(2, 0, 0, 0) : usual;
}

}  // namespace passlens
