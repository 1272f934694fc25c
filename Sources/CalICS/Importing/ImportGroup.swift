import CalEvents

/// The components of an import that have one `UID` and go to one calendar.
struct ImportGroup: Sendable {
    let uid: String
    let calendar: String
    /// Indices into the batch's parts, in the order of reading.
    let parts: [Int]
    /// Changes whenever the text of the parts does, or what it means.
    let fingerprint: Int
    /// Whether the calendar has just this text already, so that it need not be read.
    let isKnown: Bool
    /// Whether the same components also go to another calendar, and are counted there.
    let isCopy: Bool
    /// Whether its calendar has an item with this `UID`.
    let isStored: Bool
    /// Whether `default` has the `UID` and gets none of it. That may be an override or a cancellation that came before
    /// its series.
    let mayHaveOrphanInDefaultCalendar: Bool
}

/// A group after reading: the part of an import that needs no store, and so can be done on any core.
struct ParsedGroup<Prepared: Sendable>: Sendable {
    enum Content {
        /// No component could be read.
        case nothing
        /// Ready to store. The parsed events are freed by the core that made them.
        case new(Prepared, duplicateKey: Int?)
        /// To be merged with what is stored. `item` is made of the incoming components alone.
        case update(item: CalendarItem, incoming: [IncomingComponent])
    }

    let group: ImportGroup
    var content = Content.nothing
    /// What became of the components among themselves.
    var counts = MergeCounts()
    /// The warnings, and how many components were read and skipped.
    var report = ImportReport()

    /// The group's fingerprint, unless a later import of the same text must report its faults again.
    var fingerprint: Int? {
        report.warnings.isEmpty && counts.stale + counts.removed == 0 ? group.fingerprint : nil
    }
}

extension ImportBatch {
    /// Where the parts that share a `UID` go, given the calendars that hold it.
    ///
    /// - Parameter isFiled: Whether they are messages that go where their meeting is, whichever calendar is named.
    func route(_ sameUID: Range<Int>, holders: [Holder], isFiled: Bool) -> [ImportGroup] {
        func namedCalendar(ofPart part: Int) -> String? { isFiled ? nil : self.namedCalendar(ofPart: part) }

        let calendars = isFiled ? Set(holders.map(\.calendar)).sorted() : destinations(of: sameUID, holders: holders)
        let isInDefaultCalendar = holders.contains { $0.calendar == CalendarInfo.defaultName }

        return calendars.map { calendar in
            // A part that names no calendar goes to every calendar that holds its UID. Only the first counts it.
            let parts = sameUID.filter { (namedCalendar(ofPart: $0) ?? calendar) == calendar }
            let isCopy = calendar != calendars.first && parts.allSatisfy { namedCalendar(ofPart: $0) == nil }

            let holder = holders.first { $0.calendar == calendar }
            let fingerprint = fingerprint(of: parts)
            return ImportGroup(
                uid: uid(of: sameUID), calendar: calendar, parts: parts, fingerprint: fingerprint,
                isKnown: holder?.fingerprint == fingerprint, isCopy: isCopy, isStored: holder != nil,
                mayHaveOrphanInDefaultCalendar: isInDefaultCalendar && !calendars.contains(CalendarInfo.defaultName))
        }
    }

    /// Reads a group's components, and merges them into one item. `prepare` puts a new item in its stored form.
    func parse<Prepared>(_ group: ImportGroup, prepare: (CalendarItem) -> Prepared) throws(ICSError)
        -> ParsedGroup<Prepared>
    {
        var parsed = ParsedGroup<Prepared>(group: group)
        let incoming = readComponents(of: group, report: &parsed.report)
        guard !incoming.isEmpty else { return parsed }

        let empty = CalendarItem(uid: group.uid)
        let merged = try empty.receiving(incoming)
        try requireFewZones(in: merged.item, firstPart: group.parts[0])
        parsed.counts = merged.counts
        parsed.report.warnings += warningsOfUnrelatedEvents(among: incoming)

        let needsScreening = incoming.contains { $0.isMessage && (incoming.count > 1 || $0.version.role != .statement) }
        if group.isStored || group.mayHaveOrphanInDefaultCalendar || needsScreening {
            parsed.content = .update(item: merged.item, incoming: incoming)
        } else {
            parsed.content = .new(prepare(merged.item), duplicateKey: merged.item.duplicateKey)
            parsed.report.news = try merged.news(since: empty, in: group.calendar)
        }
        return parsed
    }

    /// The calendars that any of these parts goes to, in order.
    private func destinations(of sameUID: Range<Int>, holders: [Holder]) -> [String] {
        var calendars = sameUID.compactMap(namedCalendar(ofPart:))
        let hasPartWithNoCalendar = calendars.count < sameUID.count
        if hasPartWithNoCalendar {
            calendars += holders.map(\.calendar)
        }

        switch calendars.count {
        case 0 where sameUID.contains { source(ofPart: $0).isInvitation }:
            return [options.invitationCalendar ?? CalendarInfo.defaultName]
        case 0: return [CalendarInfo.defaultName]
        case 1: return calendars
        default: return Set(calendars).sorted()
        }
    }

    private func readComponents(of group: ImportGroup, report: inout ImportReport) -> [IncomingComponent] {
        var incoming: [IncomingComponent] = []
        for part in group.parts {
            let source = source(ofPart: part)
            var log = WarningLog(file: source.text.name)

            let lines = source.text.component(parts[part], log: &log)
            if let version = source.reader.read(lines, uid: group.uid, log: &log) {
                var component = IncomingComponent(
                    version: version, part: part, file: source.file, isMessage: source.isMessage)
                component.hadStatus = source.isMessage && lines.has("STATUS")
                incoming.append(component)
                report.count(parts[part])
            } else {
                report.skipped += 1
            }
            report.warnings += log.warnings
        }
        return incoming
    }

    private func requireFewZones(in item: CalendarItem, firstPart: Int) throws(ICSError) {
        guard item.usage.named.count > ICSLimits.zonesPerSeries else { return }
        throw ICSLimits.exceeded(
            "a series names more than \(ICSLimits.zonesPerSeries) zones", file: source(ofPart: firstPart).text.name,
            line: parts[firstPart].number, remedy: "split it")
    }
}
