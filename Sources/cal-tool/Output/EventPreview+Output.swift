import CalKit
import CalSupport
import CalTerminal

extension Context {
    private static let mostPreviews: Int = 20
    private static let mostClashesNamed: Int = 5

    /// `info --file PATH`, with no ID.
    func describeFiles() throws {
        guard let file = try allEvents as? ICSFile else {
            throw Failure.usage(
                "info needs ID, as in `cal-tool info k3f9a2`, or --file PATH to describe a file or mail")
        }
        guard !arguments.has(.on) else { throw Failure.usage("--on needs an ID, to say of which event") }

        // Here --calendar narrows what the file is compared with.
        var calendar: any EventSource = store
        if arguments.has(.calendar) {
            calendar = store.restricted(toCalendars: Set(arguments.values(of: .calendar)))
        }

        let zone = try zone
        let found = try file.previews(beside: calendar, at: now, in: zone, limit: Self.mostPreviews)
        if found.omittedCount > 0 {
            console.note(
                "cal-tool: \(found.omittedCount.counted("more event")) left out; see `cal-tool list --file PATH`")
        }

        let toDos = file.toDos().prefix(Self.mostPreviews)
        guard !wantsJSON else {
            return try console.write(json: [
                "events": .array(found.previews.map { JSON($0, in: zone) }),
                "todos": .array(toDos.map { JSON($0, in: zone) }),
            ])
        }

        let presentation = try Presentation(
            screen: screen, locale: locale, zone: zone, today: today, calendars: file.calendars())
        var blocks = try found.previews.map { try lines(of: $0, in: presentation) }
        blocks += try toDos.map { try presentation.details(of: $0, at: now) }
        if blocks.isEmpty {
            blocks = [[Line("The file holds no event or to-do.")]]
        }
        try console.write(screen.render(Array(blocks.joined(separator: [Line()]))))
    }

    private func lines(of preview: EventPreview, in presentation: Presentation) throws -> [Line] {
        func paragraph(_ sentences: [String]) -> [Line] {
            sentences.map { Line($0.printable) }
        }

        var lines = paragraph([preview.heading].compactMap(\.self))
        lines += presentation.details(of: preview.occurrence, in: preview.series)
        return lines + [Line()] + paragraph(try findings(of: preview))
    }

    private func findings(of preview: EventPreview) throws -> [String] {
        var sentences = ["It is not in your calendar."]
        if let known = preview.known {
            let place = "It is in \(known.calendar.quoted) as \(known.seriesID)"
            sentences = [place + "."]
            if preview.isMoved {
                sentences = ["\(place), at another time: \(try when(known))."]
            }
        }

        sentences += try preview.conflicts.prefix(Self.mostClashesNamed).map { other in
            "It clashes with \(other.summary.quoted) (\(other.seriesID)): \(try when(other))."
        }

        let unnamedCount = preview.conflicts.count - Self.mostClashesNamed
        if unnamedCount > 0 {
            sentences.append("It clashes with \(unnamedCount.counted("more occurrence")).")
        } else if preview.conflicts.isEmpty, preview.message != .answered, preview.occurrence.isBusy {
            sentences.append("It clashes with nothing.")
        }
        return sentences
    }
}

extension EventPreview {
    fileprivate var kindOfMessage: String? {
        switch message {
        case nil: nil
        case .cancelled: "cancellation"
        case .answered: "answer"
        case .arrived, .moved, .changed: "invitation"
        }
    }

    fileprivate var heading: String? {
        guard let kindOfMessage else { return nil }

        var heading = kindOfMessage.prefix(1).uppercased() + kindOfMessage.dropFirst()
        if series.main == nil {
            heading += " for one occurrence"
        }

        var sender = occurrence.event.organizer
        if message == .answered {
            sender = occurrence.event.attendees.first
        }
        guard let sender else { return heading + ":" }
        return "\(heading) from \(sender.name ?? sender.email):"
    }
}

extension JSON {
    fileprivate init(_ preview: EventPreview, in zone: Zone) {
        self = JSON(detailsOf: preview.occurrence, in: preview.series, zone: zone).adding([
            "message": .optional(preview.kindOfMessage),
            "known": preview.known.map { JSON($0, in: zone) } ?? .null,
            "conflicts": .array(preview.conflicts.map { JSON($0, in: zone) }),
        ])
    }
}
