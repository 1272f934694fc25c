import CalDates
import CalEvents
import CalSupport

/// Events of one `VCALENDAR` that share a `UID` and start on different dates, with nothing to rank them by.
///
/// They are separate events. Each gets a `UID` from the shared one and its date, so that a later file finds it again.
enum SharedUID {
    private struct Rival {
        let index: Int
        let revision: Revision
        let day: Day
        let repeats: Bool
    }

    /// - Parameter entries: Those of one envelope that have one `UID`.
    /// - Returns: The new `UID`s, by the indices of their entries.
    static func separate(_ entries: [Outline.Entry], in input: ICSInput, log: inout WarningLog) throws(ICSError)
        -> [Int: String]
    {
        // Nearly all that share a UID are a series with its overrides, which this tells without parsing them.
        var candidates: [Int] = []
        for (index, entry) in entries.enumerated() where entry.isEvent {
            if !input.bytes[entry.range].contains(text: "\nRECURRENCE-ID") {
                candidates.append(index)
            }
        }
        guard candidates.count > 1 else { return [:] }

        var rivals: [Rival] = []
        for index in candidates {
            if let rival = try rival(index, entries[index], in: input) {
                rivals.append(rival)
            }
        }
        let hasOverrides = rivals.count < entries.count
        // Overrides must still find their series.
        let keeper = rivals.first { $0.repeats && hasOverrides }

        var uids: [Int: String] = [:]
        for tied in Dictionary(grouping: rivals, by: \.revision).values where Set(tied.map(\.day)).count > 1 {
            for rival in tied where rival.index != keeper?.index {
                let entry = entries[rival.index]
                uids[rival.index] = rival.day.description.filter { $0 != "-" } + "-" + entry.uid
                log.add(
                    .unreadableValue, entry.number,
                    "events on other days have the UID \(entry.uid.quoted) too, so this one was given its own")
            }
        }
        return uids
    }

    private static func rival(_ index: Int, _ entry: Outline.Entry, in input: ICSInput) throws(ICSError) -> Rival? {
        var repeatedWarnings = WarningLog(file: "")
        let reader = ComponentReader(scope: ZoneScope(ZoneUsage()))
        guard let reading = try reader.read(entry, in: input, log: &repeatedWarnings), let event = reading.event,
            event.recurrenceID == nil, reading.hasOwnStart
        else { return nil }
        return Rival(index: index, revision: reading.revision, day: event.start.wallTime.day, repeats: event.repeats)
    }
}
