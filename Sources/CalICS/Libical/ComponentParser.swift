import CLibical
import CalSupport

/// Gives libical's parser a tidied copy of a component, and reads the component that it makes.
///
/// Each line that libical accepts becomes one property, in order. So each property is known by its line, and warnings
/// have their line numbers. What libical refuses, or is known to get wrong, is read by ``LibicalFaults``.
struct ComponentParser: ~Copyable {
    /// A value that is still to be read, once libical has made its component.
    private struct Awaited {
        enum Source {
            case libical
            case faults
        }

        let lineIndex: Int
        /// Its place in the line's value, which may be a list.
        let range: Range<Int>
        let kind: PropertyKind
        let source: Source
    }

    /// A longer component goes in parts. libical searches all properties for each one that it refuses, and its
    /// version 4 has a limit on their number.
    private static var mostLinesAtOnce: Int { 100 }

    private let parser: OpaquePointer?
    private var kind: ComponentKind = .event
    /// Whether libical has got the component's `BEGIN`, which waits for the first line that it has to read.
    private var hasBegun: Bool = false
    private var tidyLine: TidyLine = TidyLine()
    private var awaited: [Awaited] = []

    init() {
        Libical.setUp()
        parser = icalparser_new()
    }

    deinit {
        icalparser_free(parser)
    }

    static func parse(_ lines: [ContentLine], as kind: ComponentKind) -> ParsedComponent {
        var parser = ComponentParser()
        return parser.parse(lines, as: kind)
    }

    mutating func parse(_ lines: [ContentLine], as kind: ComponentKind) -> ParsedComponent {
        let modelled = kind.properties
        var parsed = ParsedComponent()
        parsed.properties.reserveCapacity(lines.count)
        self.kind = kind

        for (index, line) in lines.enumerated() {
            guard let propertyKind = line.kind, modelled.contains(propertyKind) else {
                parsed.unreadLines.append(index)
                continue
            }

            line.withValue { value in
                func add(_ range: Range<Int>) {
                    if awaited.count == Self.mostLinesAtOnce {
                        readAwaited(of: lines, into: &parsed)
                    }
                    let source = offer(value.view(range), of: line, as: propertyKind)
                    awaited.append(Awaited(lineIndex: index, range: range, kind: propertyKind, source: source))
                }

                if propertyKind.isList {
                    value.rangesOfListItems.forEach(add)
                } else {
                    add(value.indices)
                }
            }
        }

        readAwaited(of: lines, into: &parsed)
        return parsed
    }

    /// Gives libical a value, unless it must not read it, and tells where its reading will be.
    private mutating func offer(_ value: ByteView, of line: ContentLine, as propertyKind: PropertyKind)
        -> Awaited.Source
    {
        beginComponent()
        guard tidyLine.set(value, of: line, as: propertyKind), giveProperty() else { return .faults }
        return .libical
    }

    private mutating func beginComponent() {
        guard !hasBegun else { return }
        hasBegun = true
        tidyLine.set(marker: "BEGIN", of: kind)
        _ = giveTidyLine()
    }

    /// Gives the component, which the caller owns, if one was begun.
    private mutating func endComponent() -> OpaquePointer? {
        guard hasBegun else { return nil }
        hasBegun = false
        tidyLine.set(marker: "END", of: kind)
        return giveTidyLine()
    }

    private mutating func readAwaited(of lines: [ContentLine], into parsed: inout ParsedComponent) {
        let component = endComponent()
        defer { component.map(icalcomponent_free) }

        var properties = LibicalProperties(of: component)
        for item in awaited {
            parsed.properties.append(read(item, of: lines, from: &properties))
        }
        awaited.removeAll(keepingCapacity: true)
    }

    private mutating func read(_ item: Awaited, of lines: [ContentLine], from properties: inout LibicalProperties)
        -> ParsedProperty
    {
        let number = lines[item.lineIndex].number
        func written() -> String {
            lines[item.lineIndex].withValue { String(utf8: $0.view(item.range)) }
        }

        guard case .libical = item.source,
            let reading = properties.next()?.read(written(), as: item.kind, lineNumber: number)
        else { return LibicalFaults.read(written(), of: lines[item.lineIndex], as: item.kind) }
        return reading
    }

    /// Returns whether libical accepts it.
    private mutating func giveProperty() -> Bool {
        _ = giveTidyLine()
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
        upcoming = component.flatMap { icalcomponent_get_first_property($0, ICAL_ANY_PROPERTY) }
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
