import CalSupport

/// What libical made of the lines that stand in event after event, byte for byte: a status, an attendee, an alarm's
/// trigger. It takes as long over one of those as over a start, so it is asked once for a run of events.
struct RepeatedLines {
    private struct Spelling: Hashable {
        let line: ContentLine

        static func == (first: Spelling, second: Spelling) -> Bool {
            first.line.withBytes { bytes in second.line.withBytes { bytes.order(beside: $0) == 0 } }
        }

        func hash(into hasher: inout Hasher) {
            // The hasher is slow on long lines, and there are too few of them for collisions to matter.
            hasher.combine(line.withBytes(\.checksum))
        }
    }

    private static var mostLines: Int { 512 }

    private var readings: [ParsedProperty] = []
    private var places: [Spelling: Int] = [:]

    static func areUsual(for kind: PropertyKind, in component: ComponentKind) -> Bool {
        switch kind {
        case .stamp, .sequence, .status, .transparency, .organizer, .attendee, .location: true
        default: component == .alarm
        }
    }

    /// Where the reading of such a line is kept, if it is.
    func place(of line: ContentLine) -> Int? {
        places[Spelling(line: line)]
    }

    func reading(at place: Int, lineNumber: Int) -> ParsedProperty {
        var reading = readings[place]
        reading.lineNumber = lineNumber
        return reading
    }

    mutating func keep(_ reading: ParsedProperty, of line: ContentLine) {
        guard readings.count < Self.mostLines else { return }
        places[Spelling(line: line)] = readings.count
        readings.append(reading)
    }
}
