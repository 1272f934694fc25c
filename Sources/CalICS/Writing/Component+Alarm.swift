import CalEvents
import CalSupport

extension Component {
    /// A new `VALARM`.
    init(_ alarm: Alarm) {
        self.init(name: "VALARM")
        properties = [ContentLine("ACTION", text: alarm.action), ContentLine(trigger: alarm.trigger)]

        if let message = alarm.message {
            properties.append(ContentLine("DESCRIPTION", text: message))
        }
        if alarm.repeatCount > 0 {
            properties.append(ContentLine("REPEAT", integer: alarm.repeatCount))
            properties.append(ContentLine("DURATION", duration: alarm.repeatInterval))
        }
        if let date = alarm.acknowledged {
            properties.append(ContentLine("ACKNOWLEDGED", value: date.utcStamp))
        }
        if let proximity = alarm.proximity {
            properties.append(ContentLine("PROXIMITY", value: proximity.printable))
        }
    }
}
