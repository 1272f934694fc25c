import CalEvents

/// Where the components of an import have gone.
struct ReachedCalendars {
    private let batch: ImportBatch
    /// Each calendar's `UID`s are noted only if the others are to be removed.
    private var uidsByCalendar: [String: Set<[UInt8]>] = [:]
    private var sourcesInDefaultCalendar: Set<Int> = []

    init(_ batch: ImportBatch) {
        self.batch = batch
    }

    /// The calendars that got components, or that a file names.
    var names: [String] { Set(envelopesByCalendar.keys).union(uidsByCalendar.keys).sorted() }

    /// The `VCALENDAR`s whose properties each calendar takes. One that names no calendar gives them to `default` alone.
    var envelopesByCalendar: [String: [Outline.Envelope]] {
        var envelopes: [String: [Outline.Envelope]] = [:]
        for (index, source) in batch.sources.enumerated() {
            if let name = batch.calendars[index] {
                envelopes[name, default: []].append(source.envelope)
            } else if sourcesInDefaultCalendar.contains(index) {
                envelopes[CalendarInfo.defaultName, default: []].append(source.envelope)
            }
        }
        return envelopes
    }

    func contains(uid: String, in calendar: String) -> Bool {
        uidsByCalendar[calendar]?.contains(Array(uid.utf8)) == true
    }

    mutating func add(_ delivery: Delivery) {
        if batch.options.replaces {
            uidsByCalendar[delivery.calendar, default: []].insert(Array(delivery.uid.utf8))
        } else if uidsByCalendar[delivery.calendar] == nil {
            uidsByCalendar[delivery.calendar] = []
        }

        if delivery.calendar == CalendarInfo.defaultName {
            sourcesInDefaultCalendar.formUnion(delivery.parts.map { batch.parts[$0].source })
        }
    }
}
