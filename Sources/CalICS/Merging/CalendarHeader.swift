import CalEvents
import CalSupport

/// What a calendar has beside its events: a name, properties, and the `VTIMEZONE`s that came with it.
package struct CalendarHeader: Hashable, Sendable {
    static let colorNames: [String] = ["X-APPLE-CALENDAR-COLOR", "COLOR", "X-OUTLOOK-COLOR"]

    package var name: String
    /// The colour that its owner chose, which no import changes.
    package var chosenColor: CalendarColor?
    var properties: [ContentLine] = []
    /// The text of each `VTIMEZONE`, by its `TZID`.
    var zones: [String: [UInt8]] = [:]

    package init(name: String) {
        self.name = name
    }

    /// Reads what ``text`` gave.
    package init(name: String, chosenColor: CalendarColor?, text: [UInt8]) {
        let calendar = Component(text: text)
        (self.name, self.chosenColor, properties) = (name, chosenColor, calendar.properties)
        for zone in calendar.children { zones[zone["TZID"]?.text ?? ""] = zone.text }
    }

    /// The properties and zones as a `VCALENDAR` with no events.
    package var text: [UInt8] {
        var calendar = Component(name: "VCALENDAR")
        calendar.properties = properties
        calendar.children = zones.sorted { $0.key < $1.key }.map { Component(text: $0.value) }
        return calendar.text
    }

    package var color: CalendarColor? {
        chosenColor
            ?? Self.colorNames.lazy.compactMap { name in
                self.properties.first { $0.name == name }.flatMap { CalendarColor($0.text) }
            }.first
    }

    /// The properties for an export, with the name and colour that the calendar has now.
    var exportedProperties: [ContentLine] {
        var calendar = Component(name: "VCALENDAR")
        calendar.properties = properties
        if calendar["X-WR-CALNAME"]?.text.trimmed ?? CalendarInfo.defaultName != name {
            if calendar["NAME"] != nil { calendar.set(ContentLine("NAME", text: name)) }
            calendar.set(ContentLine("X-WR-CALNAME", text: name))
        }
        if let chosenColor {
            calendar.properties.removeAll { Self.colorNames.contains($0.name) }
            calendar.set(ContentLine(Self.colorNames[0], value: chosenColor.description.asciiUppercased))
        }
        return calendar.properties
    }

    /// Takes in the properties and zones of imported calendars. An invitation only adds what is missing.
    mutating func absorb(_ envelopes: [Outline.Envelope]) {
        var (names, groups) = (properties.map(\.name), Dictionary(grouping: properties, by: \.name))
        for envelope in envelopes {
            let isMessage = envelope.method.map { $0 != "PUBLISH" } ?? false
            let incoming = envelope.properties.filter { $0.name != "METHOD" && $0.name != "VERSION" }
            names += incoming.map(\.name)
            groups.merge(Dictionary(grouping: incoming, by: \.name)) { old, new in isMessage ? old : new }
            zones.merge(envelope.zones) { old, new in isMessage ? old : new }
        }
        properties = names.flatMap { groups.removeValue(forKey: $0) ?? [] }
    }
}

extension Outline.Envelope {
    var method: String? { properties.first { $0.name == "METHOD" }?.keyword }

    /// The first value of a text property that is not blank.
    func text(_ name: String) -> String? {
        properties.lazy.filter { $0.name == name }.map(\.text.trimmed).first { !$0.isEmpty }
    }
}
