#pragma once

#include <QAbstractScrollArea>
#include <string>
#include <string_view>

// QScintilla's headers need the two keywords that QT_NO_KEYWORDS takes away.
#define signals Q_SIGNALS
#define slots Q_SLOTS
#include <Qsci/qscicommandset.h>
#include <Qsci/qsciscintilla.h>
#undef signals
#undef slots

namespace passlens {

/// QScintilla with its messages made easy to send. Positions count bytes, and lines count from 0.
class Scintilla : public QsciScintilla {
public:
    long send(unsigned message, long first = 0, long second = 0) const {
        return SendScintilla(message, static_cast<unsigned long>(first), second);
    }
    long send_text(unsigned message, long first, const char* bytes) const {
        return SendScintilla(message, static_cast<uintptr_t>(first), bytes);
    }
    void send_colour(unsigned message, long first, const QColor& colour) const {
        SendScintilla(message, static_cast<unsigned long>(first), colour);
    }

    /// Valid until the next change.
    std::string_view bytes() const {
        return {static_cast<const char*>(SendScintillaPtrResult(SCI_GETCHARACTERPOINTER)),
                static_cast<size_t>(send(SCI_GETLENGTH))};
    }
    std::string between(long from, long to) const { return std::string(bytes().substr(from, to - from)); }
    void replace_between(long from, long to, std::string_view with) const {
        send(SCI_SETTARGETRANGE, from, to);
        send_text(SCI_REPLACETARGET, std::ssize(with), with.empty() ? "" : with.data());
    }
    long caret() const { return send(SCI_GETCURRENTPOS); }
    long line_at(long position) const { return send(SCI_LINEFROMPOSITION, position); }
};

}  // namespace passlens
