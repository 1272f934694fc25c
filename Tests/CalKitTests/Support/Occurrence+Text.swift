import CalKit
import Foundation

/// An occurrence's times as the tests write them: in UTC, with seconds only where there are any, or as dates.
extension Occurrence {
    /// `2024-03-04T09:00Z`, or `2024-03-04`.
    var startText: String {
        guard !isAllDay else { return days.lowerBound.description }
        return Self.text(for: start)
    }

    /// The exclusive end, in the form of ``startText``.
    var endText: String {
        guard !isAllDay else { return (days.upperBound + 1).description }
        return Self.text(for: end)
    }

    /// `2024-03-04T09:00Z/2024-03-04T10:00Z`.
    var span: String { "\(startText)/\(endText)" }

    /// `2024-03-04T09:00Z Lunch`.
    var headline: String { "\(startText) \(summary)" }

    private static func text(for date: Date) -> String {
        let withSeconds = Zone.utc.wallTime(at: date).description + "Z"
        return withSeconds.replacingOccurrences(of: ":00Z", with: "Z")
    }
}
