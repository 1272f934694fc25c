import CalDates
import CalSupport
import Foundation

/// A reminder: a `VALARM`.
public struct Alarm: Hashable, Sendable {
    /// When a reminder first fires.
    public enum Trigger: Hashable, Sendable {
        /// So long after each occurrence's start. Negative is before.
        case afterStart(EventDuration)
        /// So long after each occurrence's end. Negative is before.
        case afterEnd(EventDuration)
        /// Once, at a fixed instant.
        case at(Date)
    }

    /// When it first fires.
    public var trigger: Trigger
    /// What it does, in upper case: `DISPLAY`, `AUDIO`, `EMAIL` or another word. `NONE` never fires.
    public var action = "DISPLAY"
    /// The text to show.
    public var message: String?
    /// How many more times it fires after the first.
    public var repeatCount = 0
    /// The time between those.
    public var repeatInterval = EventDuration()
    /// When it was last dismissed, on any device: RFC 9074's `ACKNOWLEDGED`. It fires only after that.
    public var acknowledged: Date?
    /// RFC 9074's `PROXIMITY`, such as `ARRIVE`, for an alarm that a place sets off. It never fires by the clock.
    public var proximity: String?

    /// A reminder that shows a message.
    public init(_ trigger: Trigger, message: String? = "Reminder") {
        self.trigger = trigger
        self.message = message
    }

    /// A reminder so long before the start.
    public init(before lead: EventDuration) {
        self.init(.afterStart(lead.negated))
    }

    /// With a lead before the start as the same lead before the end, which for a to-do is when it is due.
    public var countedFromEnd: Alarm {
        guard case .afterStart(let offset) = trigger else { return self }

        var alarm = self
        alarm.trigger = .afterEnd(offset)
        return alarm
    }

    /// The seconds from the first time that it fires to the last.
    var repeatSpan: Int {
        // Longer than all supported years, and short enough for arithmetic.
        let maxSpan = 1 << 40
        let span = max(0, repeatCount).multipliedReportingOverflow(by: max(0, repeatInterval.nominalSeconds))
        return span.overflow ? maxSpan : min(span.partialValue, maxSpan)
    }
}

/// The times at which alarms were dismissed, in properties that not all versions of libical know.
extension Date {
    /// Reads `20140902T093000Z`. Some programs leave out the `Z`, and mean the same.
    package init?(utcStamp text: String) {
        let bytes = Array(text.trimmed.utf8)
        let pattern = Array("....-..-.....:..:..".utf8)
        guard bytes.count == 15 || bytes.count == 16 else { return nil }

        var rest = bytes[...]
        let punctuated = pattern.map { $0 == "." ? rest.removeFirst() : $0 }
        guard let time = WallTime(String(decoding: punctuated, as: UTF8.self)) else { return nil }
        self.init(Instant(time, offset: 0))
    }

    package var utcStamp: String {
        Instant(self).wallTime(offset: 0).description.filter { $0 != "-" && $0 != ":" } + "Z"
    }
}
