import CalEvents
import CalSupport

// Writes the members of an event or a to-do as lines, by the `PropertyTable`.

extension Component {
    /// A new `VEVENT` or `VTODO`.
    init<Model: ComponentModel>(model: Model) {
        self.init(name: Model.componentName)
        properties = Model.properties.flatMap { $0.lines(of: model) }
        children = model.alarms.map(Component.init)
    }
}

extension ParsedModel {
    /// The component, changed to say `new`. Every line that still says what is meant keeps its bytes.
    ///
    /// - Parameters:
    ///   - new: The event or to-do.
    ///   - properties: The properties to bring up to date.
    ///   - spellingOutTimes: Whether a time that names no zone is written anew, even if it has not changed.
    /// - Returns: The changed component.
    func component(changedTo new: Model, in properties: [ModelProperty<Model>], spellingOutTimes: Bool) -> Component {
        var changed = component
        for property in properties {
            let spellsOutTimes = spellingOutTimes && property.hasTimes
            let wanted = property.lines(of: new)
            guard spellsOutTimes || wanted != property.lines(of: model) else { continue }

            var replacement = LineReplacement(with: wanted, spellsOutTimes: spellsOutTimes, owns: property.owns) {
                property.lines(of: model(of: $0))
            }
            changed.properties = replacement.applied(to: changed.properties)
        }

        if new.alarms != model.alarms {
            changed.replaceAlarms(with: new.alarms)
        }
        return changed
    }
}

extension ModelProperty where Model: ComponentModel {
    fileprivate var hasTimes: Bool { names.contains(where: ContentLine.timeNames.contains) }

    fileprivate func owns(_ line: ContentLine) -> Bool {
        names.isEmpty ? Model.propertiesByName[line.name] == nil : names.contains(line.name)
    }

    /// The lines that a new component would have for this member, with one value in each.
    fileprivate func lines(of model: Model) -> [ContentLine] {
        func list<Value>(_ path: KeyPath<Model, Value?>) -> [Value] { [model[keyPath: path]].compactMap(\.self) }
        let name = names.first ?? ""

        return switch member {
        case .text(let path): list(path).map { ContentLine(name, text: $0) }
        case .texts(let path): model[keyPath: path].map { ContentLine(name, text: $0) }
        case .uri(let path): list(path).map { ContentLine(name, uri: $0) }
        case .keyword(let path): list(path).map { ContentLine(name, keyword: $0) }
        case .integer(let path, _): list(path).map { ContentLine(name, integer: $0) }
        case .date(let path): list(path).map { ContentLine(name, date: $0) }
        case .time(let path): list(path).map { ContentLine(name, time: $0) }
        case .times(let path): model[keyPath: path].map { ContentLine(name, time: $0) }
        case .rules(let path): model[keyPath: path].map { ContentLine(name, rule: $0) }
        case .participant(let path): list(path).map { ContentLine(name, participant: $0) }
        case .participants(let path): model[keyPath: path].map { ContentLine(name, participant: $0) }
        case .uid(let path), .title(let path): [ContentLine(name, text: model[keyPath: path])]
        case .sequence(let path): [ContentLine(name, integer: model[keyPath: path])]
        case .start(let path): [ContentLine(name, time: model[keyPath: path])]
        case .end(let path): list(path).map(ContentLine.init(end:))
        case .recurrenceID(let path): list(path).map(ContentLine.init(recurrenceID:))
        case .extraDates(let path): model[keyPath: path].map(ContentLine.init(extraDate:))
        // A property that has a member cannot be set through the others.
        case .others(let path): model[keyPath: path].map { ContentLine($0) }.filter(owns)
        }
    }
}

extension ContentLine {
    fileprivate init(end: EventEnd) {
        switch end {
        case .time(let time): self.init("DTEND", time: time)
        case .duration(let length): self.init("DURATION", duration: length)
        }
    }
}

// MARK: Alarms

extension Component {
    /// A new `VALARM`.
    fileprivate init(_ alarm: Alarm) {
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

    /// An alarm that is still wanted keeps its text, and so does whatever is no readable alarm. One at a fixed instant
    /// that has only moved keeps all but its trigger.
    fileprivate mutating func replaceAlarms(with alarms: [Alarm]) {
        var unplaced = Unplaced(alarms)
        let outdatedAlarms: [Alarm?] = children.map { child in
            guard child.name == "VALARM", let alarm = Alarm(child), !unplaced.remove(alarm) else { return nil }
            return alarm
        }

        var kept: [Component] = []
        for (child, outdated) in zip(children, outdatedAlarms) {
            guard let outdated else {
                kept.append(child)
                continue
            }
            if let successor = unplaced.removeFirst(where: outdated.isMoved(to:)) {
                var moved = child
                moved.set(ContentLine(trigger: successor.trigger))
                kept.append(moved)
            }
        }
        children = kept + unplaced.remaining.map(Component.init)
    }
}

extension Alarm {
    /// Whether both are at fixed instants, and differ in nothing else.
    fileprivate func isMoved(to other: Alarm) -> Bool {
        guard case .at = trigger, case .at = other.trigger else { return false }
        var moved = self
        moved.trigger = other.trigger
        return moved == other
    }
}

// MARK: Stale details

/// What other programs keep beside a description or a place, and would show instead of a new one.
struct StaleDetails {
    private static let ofDescription: Set = ["X-ALT-DESC", "STYLED-DESCRIPTION"]
    private static let ofPlace: Set = [
        "GEO", "X-APPLE-STRUCTURED-LOCATION", "X-APPLE-MAPKIT-HANDLE", "X-MICROSOFT-LATITUDE", "X-MICROSOFT-LONGITUDE",
    ]

    let hasNewDescription: Bool
    let hasNewPlace: Bool

    /// Whether the property `name` goes with something that has changed.
    func includes(_ name: String) -> Bool {
        // Outlook has a property for each part of an address.
        let isOfPlace = Self.ofPlace.contains(name) || name.hasPrefix("X-MICROSOFT-LOCATION")
        return (hasNewDescription && Self.ofDescription.contains(name)) || (hasNewPlace && isOfPlace)
    }
}
