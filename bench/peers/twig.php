<?php
// Usage: php twig.php TABLES.json GENERATOR COUNT
// Renders a table's own templates with Twig. Prints the seconds that COUNT results took, and then 2,000 more results.
require 'Twig/autoload.php';

final class Entry implements Stringable {
    public function __construct(public string $text, public int $weight, public array $tags, private array $fields) {}
    public function __toString(): string { return $this->text; }
    public function __isset(string $name): bool { return isset($this->fields[$name]); }
    public function __get(string $name) { return $this->fields[$name]; }
}

final class Tables {
    private Twig\Environment $twig;
    private array $lists = [], $pools = [], $templates = [];

    public function __construct(private array $file) {
        foreach ($file['lists'] as $name => $entries) {
            foreach ($entries as $entry) {
                $entry = is_array($entry) ? $entry : ['text' => $entry];
                $tags = array_map(fn($values) => (array) $values, $entry['tags'] ?? []);
                $this->lists[$name][] = new Entry($entry['text'], $entry['weight'] ?? 1, $tags, $entry);
            }
        }
        $this->twig = new Twig\Environment(new Twig\Loader\ArrayLoader(), ['autoescape' => false]);
        $this->twig->addFunction(new Twig\TwigFunction('pick', $this->pick(...)));
        $this->twig->addFunction(new Twig\TwigFunction('generate', $this->generate(...)));
        $this->twig->addFunction(new Twig\TwigFunction('between', mt_rand(...)));
        $this->twig->addFilter(new Twig\TwigFilter('upper_first', fn($text) => ucfirst($text)));
        $this->twig->addFilter(new Twig\TwigFilter('article', fn($text) => (strspn($text, 'aeiou', 0, 1) ? 'an ' : 'a ') . $text));
    }

    // Each entry is there as often as its weight says, and a pool is made once, so a pick is one array access.
    private function pool(string $list, array $where): array {
        $pool = [];
        foreach ($this->lists[$list] as $entry) {
            foreach ($where as $tag => $values) {
                if (!array_intersect((array) $values, $entry->tags[$tag] ?? [])) continue 2;
            }
            array_push($pool, ...array_fill(0, $entry->weight, $entry));
        }
        return $pool;
    }

    public function pick(string $list, ?int $count = null, array $where = []) {
        $pool = $this->pools[$where ? $list . json_encode($where) : $list] ??= $this->pool($list, $where);
        if ($count === null) return $pool[mt_rand(0, count($pool) - 1)];
        for ($picked = []; count($picked) < $count;) {
            $entry = $pool[mt_rand(0, count($pool) - 1)];
            $picked[$entry->text] = $entry;
        }
        return array_values($picked);
    }

    // Twig before 3.12 spells a named argument with "=".
    private function render(string $source, array $variables): string {
        $template = $this->templates[$source] ??= $this->twig->createTemplate(str_replace('where: ', 'where=', $source));
        return trim(preg_replace('/\s+/', ' ', $template->render($variables)));
    }

    public function generate(string $name) {
        $generator = $this->file['generators'][$name];
        $variables = $result = [];
        foreach ($generator['vars'] ?? [] as [$key, $source]) $variables[$key] = $this->render($source, $variables);
        if (isset($generator['templates'])) return $this->render($generator['templates'], $variables);
        foreach ($generator['fields'] as [$key, $field]) {
            $result[$key] = $variables[$key] = is_array($field) ? $this->generate($field['generate']) : $this->render($field, $variables);
        }
        return $result;
    }
}

[, $path, $generator, $count] = $argv;
$tables = new Tables(json_decode(file_get_contents($path), true));
function line_of($result): string { return (is_array($result) ? json_encode($result, JSON_UNESCAPED_UNICODE) : $result) . "\n"; }

for ($sample = '', $index = 0; $index < 2000; $index++) $sample .= line_of($tables->generate($generator));
$start = hrtime(true);
for ($index = 0; $index < $count; $index++) line_of($tables->generate($generator));
echo (hrtime(true) - $start) / 1e9, "\n", $sample;
