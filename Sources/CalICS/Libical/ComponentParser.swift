import CLibical
import CalSupport

/// Gives libical's parser a tidied copy of a component, and reads the component that it makes.
///
/// Each line that libical accepts becomes one property, in order. So each property is known by its line, and warnings
/// have their line numbers. What libical refuses, or is known to get wrong, is read by ``LibicalFaults``.
struct ComponentParser: ~Copyable {
    /// A value that libical has accepted, and that is still to be read from its component.
    private struct Awaited {
        let lineIndex: Int
        let propertyIndex: Int
    }

    /// A longer component goes in parts. libical searches all properties for each one that it refuses, and its
    /// version 4 has a limit on their number.
    private static var mostLinesAtOnce: Int { 100 }

    private let parser: OpaquePointer?
    private let lines: [ContentLine]
    private let kind: ComponentKind
    private var tidyLine: TidyLine = TidyLine()
    private var parsed: ParsedComponent = ParsedComponent()
    private var awaited: [Awaited] = []
    /// The lines that libical got since the last `BEGIN`, whether it accepted them or not.
    private var givenCount: Int = 0

    static func parse(_ lines: [ContentLine], as kind: ComponentKind) -> ParsedComponent {
        var parser = ComponentParser(lines, as: kind)
        return parser.run()
    }

    private init(_ lines: [ContentLine], as kind: ComponentKind) {
        Libical.setUp()
        parser = icalparser_new()
        self.lines = lines
        self.kind = kind
        parsed.properties.reserveCapacity(lines.count)
        awaited.reserveCapacity(min(lines.count, Self.mostLinesAtOnce))
    }

    deinit {
        icalparser_free(parser)
    }

    private mutating func run() -> ParsedComponent {
        let modelled = kind.properties
        beginComponent()

        for index in lines.indices {
            let name = lines[index].name
            guard let propertyKind = modelled.first(where: { $0.name == name }) else {
                parsed.unreadLines.append(index)
                continue
            }

            if propertyKind.isList {
                for item in lines[index].listedValues {
                    add(item, ofLineAt: index, as: propertyKind)
                }
            } else {
                add(lines[index].value, ofLineAt: index, as: propertyKind)
            }
        }

        endComponent()
        return parsed
    }

    private mutating func add(_ value: String, ofLineAt index: Int, as propertyKind: PropertyKind) {
        if givenCount == Self.mostLinesAtOnce {
            endComponent()
            beginComponent()
        }

        let line = lines[index]
        guard tidyLine.set(value, of: line, as: propertyKind), libicalAcceptsTidyLine() else {
            return parsed.properties.append(LibicalFaults.read(value, of: line, as: propertyKind))
        }

        // Until libical's reading takes its place, the property holds the value as it was written.
        awaited.append(Awaited(lineIndex: index, propertyIndex: parsed.properties.count))
        parsed.properties.append(ParsedProperty(kind: propertyKind, lineNumber: line.number, value: .unreadable(value)))
    }

    private mutating func beginComponent() {
        tidyLine.set(marker: "BEGIN", of: kind)
        _ = giveTidyLine()
        givenCount = 0
    }

    private mutating func endComponent() {
        tidyLine.set(marker: "END", of: kind)
        let component = giveTidyLine()
        defer { icalcomponent_free(component) }

        var properties = LibicalProperties(of: component)
        for item in awaited {
            let waiting = parsed.properties[item.propertyIndex]
            guard case .unreadable(let written) = waiting.value else { continue }

            let property = properties.next()
            if let read = property?.read(written, as: waiting.kind, lineNumber: waiting.lineNumber) {
                parsed.properties[item.propertyIndex] = read
            } else {
                let line = lines[item.lineIndex]
                parsed.properties[item.propertyIndex] = LibicalFaults.read(written, of: line, as: waiting.kind)
            }
        }
        awaited.removeAll(keepingCapacity: true)
    }

    private mutating func libicalAcceptsTidyLine() -> Bool {
        _ = giveTidyLine()
        givenCount += 1
        return icalparser_get_state(parser) != ICALPARSER_ERROR
    }

    /// Gives the component, which the caller owns, if the line ends one.
    private mutating func giveTidyLine() -> OpaquePointer? {
        let parser = parser
        return tidyLine.withCString { icalparser_add_line(parser, $0) }
    }
}

/// Walks the properties of one of libical's components, but for the notes that libical leaves on errors.
private struct LibicalProperties {
    private let component: OpaquePointer?
    private var upcoming: OpaquePointer?

    init(of component: OpaquePointer?) {
        self.component = component
        upcoming = icalcomponent_get_first_property(component, ICAL_ANY_PROPERTY)
    }

    mutating func next() -> LibicalProperty? {
        while let property = upcoming {
            upcoming = icalcomponent_get_next_property(component, ICAL_ANY_PROPERTY)
            if icalproperty_isa(property) != ICAL_XLICERROR_PROPERTY {
                return LibicalProperty(property)
            }
        }
        return nil
    }
}
