import CGtk
import CalKit
import Foundation

/// Shows CalKit's drawings with Cairo and Pango, in a window or in a PDF.
nonisolated struct CairoRenderer: DrawingRenderer {
    let context: OpaquePointer

    /// One page of the drawing's size.
    static func pdf(of drawing: DisplayList) -> Data {
        let data = NSMutableData()
        let surface = cairo_pdf_surface_create_for_stream(
            { data, bytes, count in
                guard let data, let bytes else { return CAIRO_STATUS_WRITE_ERROR }
                Unmanaged<NSMutableData>.fromOpaque(data).takeUnretainedValue().append(bytes, length: Int(count))
                return CAIRO_STATUS_SUCCESS
            }, Unmanaged.passUnretained(data).toOpaque(), drawing.size.width, drawing.size.height)
        cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_TITLE, drawing.title)

        let renderer = CairoRenderer(context: cairo_create(surface))
        renderer.draw(drawing)
        cairo_destroy(renderer.context)
        cairo_surface_destroy(surface)
        return data as Data
    }

    func draw(_ drawing: DisplayList) {
        var renderer = self
        drawing.replay(into: &renderer)
    }

    /// Draws the part of `drawing` that lies in `source` into `target`, and only inside `clip`.
    func draw(_ drawing: DisplayList, from source: CGRect, into target: CGRect, alpha: Double, clip: CGRect) {
        cairo_save(context)
        add(target.intersection(clip))
        cairo_clip(context)
        cairo_translate(context, target.minX, target.minY)
        cairo_scale(context, target.width / source.width, target.height / source.height)
        cairo_translate(context, -source.minX, -source.minY)
        cairo_push_group(context)
        draw(drawing)
        cairo_pop_group_to_source(context)
        cairo_paint_with_alpha(context, alpha)
        cairo_restore(context)
    }

    func fill(_ rect: CGRect, _ color: CalendarColor, alpha: Double = 1) {
        add(rect)
        use(color, alpha: alpha)
        cairo_fill(context)
    }

    /// Fills all that can be drawn on.
    func paint(_ color: CalendarColor) {
        use(color)
        cairo_paint(context)
    }

    /// A row of a wheel around `center`, squashed to `scale` of its height.
    func draw(_ string: String, around center: CGPoint, scale: Double, color: CalendarColor, alpha: Double) {
        cairo_save(context)
        cairo_translate(context, center.x, center.y)
        cairo_scale(context, 1, max(0.01, scale))
        use(color, alpha: alpha)
        show(string, at: CGPoint(x: 0, y: 5), size: 14, isBold: false, anchor: .center)
        cairo_restore(context)
    }

    // MARK: DrawingRenderer

    func fill(_ path: DrawingPath, with paint: DisplayList.Paint) {
        switch paint {
        case .color(let color):
            use(color)
        case .gradient(let from, let to, let start, let end):
            let pattern = cairo_pattern_create_linear(start.x, start.y, end.x, end.y)
            for (offset, color) in [(0.0, from), (1.0, to)] {
                cairo_pattern_add_color_stop_rgb(
                    pattern, offset, Double(color.red) / 255, Double(color.green) / 255, Double(color.blue) / 255)
            }
            cairo_set_source(context, pattern)
            cairo_pattern_destroy(pattern)
        }
        add(path)
        cairo_fill(context)
    }

    func stroke(_ path: DrawingPath, color: CalendarColor, width: CGFloat) {
        add(path)
        use(color)
        cairo_set_line_width(context, width)
        cairo_set_line_join(context, CAIRO_LINE_JOIN_ROUND)
        cairo_stroke(context)
    }

    func draw(_ text: DrawingText) {
        use(text.color)
        show(text.string, at: text.position, size: text.size, isBold: text.isBold, anchor: text.anchor)
    }

    func pushClip(_ path: DrawingPath) {
        cairo_save(context)
        add(path)
        cairo_clip(context)
    }

    func popClip() { cairo_restore(context) }

    private func show(_ string: String, at point: CGPoint, size: CGFloat, isBold: Bool, anchor: DrawingText.Anchor) {
        let layout = pango_cairo_create_layout(context)
        let font = pango_font_description_from_string(isBold ? "Sans Bold" : "Sans")
        pango_font_description_set_absolute_size(font, size * Double(PANGO_SCALE))
        pango_layout_set_font_description(layout, font)
        pango_layout_set_text(layout, string, -1)

        var width: Int32 = 0
        pango_layout_get_pixel_size(layout, &width, nil)
        let shift = anchor == .left ? 0 : Double(width) / (anchor == .center ? 2 : 1)
        cairo_move_to(
            context, point.x - shift, point.y - Double(pango_layout_get_baseline(layout)) / Double(PANGO_SCALE))
        pango_cairo_show_layout(context, layout)
        cairo_new_path(context)

        pango_font_description_free(font)
        g_object_unref(UnsafeMutableRawPointer(layout))
    }

    private func use(_ color: CalendarColor, alpha: Double = 1) {
        cairo_set_source_rgba(
            context, Double(color.red) / 255, Double(color.green) / 255, Double(color.blue) / 255, alpha)
    }

    private func add(_ rect: CGRect) {
        guard !rect.isNull else { return }
        cairo_rectangle(context, rect.minX, rect.minY, rect.width, rect.height)
    }

    private func add(_ path: DrawingPath) {
        for element in path.elements {
            switch element {
            case .move(let point): cairo_move_to(context, point.x, point.y)
            case .line(let point): cairo_line_to(context, point.x, point.y)
            case .cubic(let end, let first, let second):
                cairo_curve_to(context, first.x, first.y, second.x, second.y, end.x, end.y)
            case .quadratic(let end, let control):
                var (x, y) = (0.0, 0.0)
                cairo_get_current_point(context, &x, &y)
                cairo_curve_to(
                    context, (x + 2 * control.x) / 3, (y + 2 * control.y) / 3, (end.x + 2 * control.x) / 3,
                    (end.y + 2 * control.y) / 3, end.x, end.y)
            case .close: cairo_close_path(context)
            }
        }
    }
}
