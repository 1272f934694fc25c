import CalKit
import CalSupport

// The forms in which `pick` prints a choice.
extension DateWheels {
    var iso8601: String {
        switch mode {
        case .date:
            return wallTime.day.description
        case .time:
            return wallTime.hourAndMinute
        case .countdown:
            return countdown.isoDuration
        case .dateAndTime:
            let offsetMinutes = zone.secondsFromUTC(at: date) / .minute
            let offset = Zone.describe(offset: offsetMinutes * .minute)
            return "\(wallTime.day)T\(wallTime.hourAndMinute)\(offset)"
        }
    }
}

extension Int {
    /// These seconds as `PT1H30M`.
    var isoDuration: String {
        guard self > 0 else { return "PT0S" }

        let counts: KeyValuePairs<String, Int> = ["H": self / .hour, "M": self % .hour / .minute, "S": self % .minute]
        var text = "PT"
        for (unit, count) in counts where count > 0 {
            text += "\(count)\(unit)"
        }
        return text
    }
}
