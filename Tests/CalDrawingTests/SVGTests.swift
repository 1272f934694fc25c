import CalEvents
import Foundation
import Testing

@testable import CalDrawing

struct SVGTests {
    private let red: CalendarColor = CalendarColor(hex: 0x990000)
    private let blue: CalendarColor = CalendarColor(hex: 0x000099)

    @Test func everyKindOfItemHasItsElement() {
        let box = DrawingPath(CGRect(x: 0, y: 0, width: 2, height: 1))
        let corner = CGPoint(x: 2, y: 1)
        let curves = DrawingPath(elements: [
            .move(to: .zero),
            .quadratic(to: corner, control: CGPoint(x: 1, y: 0)),
            .cubic(to: .zero, control1: CGPoint(x: 3, y: 4), control2: CGPoint(x: 5, y: 6)),
        ])
        let label = DrawingText("Hi", at: corner, size: 9, color: blue, anchor: .right, isBold: true)
        let items = [
            DisplayList.Item(role: .background, content: .fill(box, .color(red))),
            DisplayList.Item(
                role: .header, content: .fill(box, .gradient(from: red, to: blue, start: .zero, end: corner))),
            DisplayList.Item(role: .chartLine, content: .stroke(curves, blue, width: 0.5)),
            DisplayList.Item(role: .clip, content: .clip(box, [DisplayList.Item(role: .title, content: .text(label))])),
        ]

        let expected = """
            <?xml version="1.0" encoding="UTF-8"?>
            <svg xmlns="http://www.w3.org/2000/svg" width="20pt" height="10pt" viewBox="0 0 20 10" role="img" \
            font-family="Helvetica, Arial, 'Liberation Sans', sans-serif" stroke-linejoin="round">
            <title>Q&amp;A</title>
            <path d="M0 0L2 0L2 1L0 1Z" fill="#990000"/>
            <linearGradient id="d1" gradientUnits="userSpaceOnUse" x1="0" y1="0" x2="2" y2="1">\
            <stop offset="0" stop-color="#990000"/><stop offset="1" stop-color="#000099"/></linearGradient>
            <path d="M0 0L2 0L2 1L0 1Z" fill="url(#d1)"/>
            <path d="M0 0Q1 0 2 1C3 4 5 6 0 0" fill="none" stroke="#000099" stroke-width="0.5"/>
            <clipPath id="d2"><path d="M0 0L2 0L2 1L0 1Z"/></clipPath><g clip-path="url(#d2)">
            <text x="2" y="1" font-size="9" fill="#000099" text-anchor="end" font-weight="bold">Hi</text>
            </g>
            </svg>

            """
        #expect(DisplayList(title: "Q&A", size: CGSize(width: 20, height: 10), items: items).svg == expected)
    }

    @Test(arguments: zip([1.23456, -0.05, 100, -0.0001, Double.nan], ["1.235", "-0.05", "100", "0", "0"]))
    func numbersHaveAtMostThreeDecimals(number: Double, text: String) {
        let drawing = DisplayList(title: "", size: CGSize(width: number, height: 1))
        #expect(drawing.svg.contains("viewBox=\"0 0 \(text) 1\""))
    }
}
