import CalEvents
import CalSupport

/// What a calendar has beside its items: a name, properties, and the `VTIMEZONE`s that came with it.
package struct CalendarHeader: Hashable, Sendable {
    private static let colorNames = ["X-APPLE-CALENDAR-COLOR", "COLOR", "X-OUTLOOK-COLOR"]

    package var name: String
    /// The names that it had before, by which files may still know it.
    package var formerNames: [String] = []
    /// The colour that its owner chose, which no import changes.
    package var chosenColor: CalendarColor?
    private(set) var properties: [ContentLine] = []
    /// The text of each `VTIMEZONE`, by its `TZID`.
    package private(set) var zones: [String: [UInt8]] = [:]

    package init(name: String) {
        self.name = name
    }

    /// The properties and zones as a `VCALENDAR` with no events.
    package var text: [UInt8] {
        get {
            var calendar = Component(name: "VCALENDAR")
            calendar.properties = properties
            calendar.children = zones.sorted { $0.key < $1.key }.map { Component(text: $0.value) }
            return calendar.text
        }
        set {
            let calendar = Component(text: newValue)
            properties = calendar.properties
            zones = [:]
            for zone in calendar.children {
                zones[zone["TZID"]?.text ?? ""] = zone.text
            }
        }
    }

    /// The chosen colour, or else the one that its file gave.
    package var color: CalendarColor? {
        if let chosenColor {
            return chosenColor
        }
        for name in Self.colorNames {
            if let line = properties.first(where: { $0.name == name }), let color = CalendarColor(line.text) {
                return color
            }
        }
        return nil
    }

    /// The properties for an export, with the name and colour that the calendar has here.
    var exportedProperties: [ContentLine] {
        var calendar = Component(name: "VCALENDAR")
        calendar.properties = properties

        let writtenName = calendar["X-WR-CALNAME"]?.text.trimmed ?? CalendarInfo.defaultName
        if writtenName != name {
            if calendar["NAME"] != nil {
                calendar.set(ContentLine("NAME", text: name))
            }
            calendar.set(ContentLine("X-WR-CALNAME", text: name))
        }

        if let chosenColor {
            calendar.properties.removeAll { Self.colorNames.contains($0.name) }
            calendar.set(ContentLine(Self.colorNames[0], value: chosenColor.description.uppercased()))
        }
        return calendar.properties
    }

    /// The name that its remote or its file gave it.
    package var describedName: String? {
        properties.first { $0.name == "X-WR-CALNAME" }?.text
    }

    /// Notes what its remote says of it. Its name here, and a colour that the owner chose, stay.
    package mutating func describe(name: String, color: CalendarColor?) {
        var calendar = Component(name: "VCALENDAR")
        calendar.properties = properties
        calendar.set(ContentLine("X-WR-CALNAME", text: name))
        if let color {
            calendar.set(ContentLine(Self.colorNames[0], value: color.description.uppercased()))
        }
        properties = calendar.properties
    }

    package mutating func rename(to newName: String) {
        guard newName != name else { return }
        formerNames.removeAll { $0 == newName }
        formerNames.append(name)
        name = newName
    }

    /// Forgets what files have said, and keeps what the owner chose.
    mutating func removeImportedParts() {
        properties = []
        zones = [:]
    }

    /// Takes in the properties and zones of imported calendars. A message only adds what is missing.
    mutating func absorb(_ calendars: [Outline.VCalendar]) {
        var order = properties.map(\.name)
        var linesByName = Dictionary(grouping: properties, by: \.name)

        for calendar in calendars {
            let incoming = calendar.properties.filter { $0.name != "METHOD" && $0.name != "VERSION" }
            let incomingByName = Dictionary(grouping: incoming, by: \.name)
            order += incoming.map(\.name)
            if calendar.isMessage {
                linesByName.merge(incomingByName) { old, _ in old }
                zones.merge(calendar.zones) { old, _ in old }
            } else {
                linesByName.merge(incomingByName) { _, new in new }
                zones.merge(calendar.zones) { _, new in new }
            }
        }

        properties = order.flatMap { linesByName.removeValue(forKey: $0) ?? [] }
    }
}

extension Outline.VCalendar {
    var method: String? { properties.first { $0.name == "METHOD" }?.keyword }

    /// Whether it is sent from one person to another (RFC 5546), as opposed to an export or a feed.
    var isMessage: Bool { method != nil && method != "PUBLISH" }

    /// What its `METHOD` makes of its components.
    var role: ComponentReading.Role {
        switch method {
        case "CANCEL": .cancellation
        case "REPLY": .reply
        case "ADD": .addition
        default: .statement
        }
    }

    /// What it calls its calendar.
    var calendarName: String? { text("X-WR-CALNAME") ?? text("NAME") }

    /// The first value of a text property that is not blank.
    func text(_ name: String) -> String? {
        properties.lazy.filter { $0.name == name }.map(\.text.trimmed).first { !$0.isEmpty }
    }
}
