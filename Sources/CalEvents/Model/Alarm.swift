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
    public var action: String = "DISPLAY"
    /// The text to show.
    public var message: String?
    /// How many more times it fires after the first.
    public var repeatCount: Int = 0
    /// The time between those.
    public var repeatInterval: EventDuration = EventDuration()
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

    /// The seconds from the first time that it fires to the last.
    var repeatSpan: Int {
        // Longer than all supported years, and short enough for arithmetic.
        let longest = 1 << 40
        let span = max(0, repeatCount).multipliedReportingOverflow(by: max(0, repeatInterval.nominalSeconds))
        guard !span.overflow else { return longest }
        return min(span.partialValue, longest)
    }
}
