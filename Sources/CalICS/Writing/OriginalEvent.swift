import CalEvents

/// The text that an event was read from, and what that text says: as a whole, and line by line.
struct OriginalEvent {
    let component: Component
    let event: Event
    /// A reader that has taken no lines. Its copies read single lines in the setting of this event.
    private let blankReader: EventReader

    /// Fails for an event that has no text yet.
    init?(_ source: SourceText) {
        guard !source.bytes.isEmpty else { return nil }
        var ignored = WarningLog(file: "")
        component = Component(understanding: source.bytes)

        var parser = ComponentParser()
        let parsed = parser.parse(component.properties, as: .event)
        let times = TimeReader(component, scope: ZoneScope(source.usage), log: &ignored)
        let uid = component["UID"]?.text ?? ""
        guard var reader = EventReader(uid: uid, start: parsed[.start], times: times) else { return nil }
        blankReader = reader

        reader.take(parsed, from: component.properties, log: &ignored)
        reader.takeAlarms(of: component, parser: &parser, log: &ignored)
        var event = reader.event
        event.setSource(source)
        self.event = event
    }

    /// What one of its lines says, spelled as new lines would be: one for each value, and none if it is unreadable.
    func meaning(of line: ContentLine, in group: LineGroup) -> [ContentLine] {
        var ignored = WarningLog(file: "")
        var reader = blankReader
        reader.take(ComponentParser.parse([line], as: .event), from: [line], log: &ignored)
        return group.lines(of: reader.event)
    }
}
