import CalEvents

/// Where the components of an import have gone.
struct ReachedCalendars {
    private let batch: ImportBatch
    private var destinations: Set<String> = []
    private var sourcesInDefaultCalendar: Set<Int> = []

    init(_ batch: ImportBatch) {
        self.batch = batch
    }

    /// The calendars that got components, or that a file names.
    var names: [String] { Set(envelopesByCalendar.keys).union(destinations).sorted() }

    /// The `VCALENDAR`s whose properties each calendar takes. One that names no calendar gives them to `default` alone.
    var envelopesByCalendar: [String: [Outline.VCalendar]] {
        var envelopes: [String: [Outline.VCalendar]] = [:]
        for (index, source) in batch.sources.enumerated() {
            if let name = batch.calendars[index] {
                envelopes[name, default: []].append(source.envelope)
            } else if sourcesInDefaultCalendar.contains(index) {
                envelopes[CalendarInfo.defaultName, default: []].append(source.envelope)
            }
        }
        return envelopes
    }

    mutating func add(_ delivery: ImportGroup) {
        destinations.insert(delivery.calendar)
        if delivery.calendar == CalendarInfo.defaultName {
            sourcesInDefaultCalendar.formUnion(delivery.parts.map { batch.parts.source(of: $0) })
        }
    }
}
