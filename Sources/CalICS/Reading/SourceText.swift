import CalEvents

extension SourceText {
    func isIdentical(to other: SourceText) -> Bool {
        self === other || (bytes == other.bytes && usage == other.usage)
    }

    /// Whether two say the same, apart from when they were exported.
    func isEquivalent(to other: SourceText) -> Bool {
        // An export defines the Windows zones that its source only named, which is no change.
        let sameZones = usage.named.elementsEqual(other.usage.named) { old, new in
            old == new || (old.name == new.name && old.zone?.source == .database && new.zone != nil)
        }
        return sameZones && usage.floating == other.usage.floating
            && (bytes == other.bytes
                || Component(text: bytes).textWithoutStamp == Component(text: other.bytes).textWithoutStamp)
    }
}

extension Event {
    /// The text that the event was read from. Every event inside a `CalendarItem` has one that is up to date.
    package var source: SourceText {
        get { origin.text ?? SourceText([], usage: ZoneUsage()) }
        set { origin.text = newValue }
    }
}
