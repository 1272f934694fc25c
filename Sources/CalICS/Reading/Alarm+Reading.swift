import CalEvents
import Foundation

extension Alarm {
    /// Reads a `VALARM` through libical. Fails if it has no readable trigger.
    init?(_ component: Component) {
        var parser = ComponentParser()
        self.init(component, parser: &parser)
    }

    init?(_ component: Component, parser: inout ComponentParser) {
        let parsed = parser.parse(component.properties, as: .alarm)
        guard let trigger = parsed[.trigger].flatMap(Trigger.init) else { return nil }

        self.init(trigger, message: parsed[.description]?.text)
        if let action = parsed[.action]?.text {
            self.action = action
        }
        if let count = parsed[.repeatCount]?.integer, let interval = parsed[.duration]?.duration {
            repeatCount = max(0, count)
            repeatInterval = interval
        }

        for line in component.properties {
            if line.isNamed("ACKNOWLEDGED") {
                acknowledged = Date(utcStamp: line.value)
            } else if line.isNamed("PROXIMITY") {
                proximity = line.value
            }
        }
    }
}

extension Alarm.Trigger {
    fileprivate init?(_ property: ParsedProperty) {
        if let date = property.date {
            self = .at(date)
            return
        }

        guard let offset = property.duration else { return nil }
        if property.isFromEnd {
            self = .afterEnd(offset)
        } else {
            self = .afterStart(offset)
        }
    }
}
