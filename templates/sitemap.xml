<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
<url><loc>{{ site.base_url }}index.html</loc></url>
<url><loc>{{ site.base_url }}changelog.html</loc></url>
{% for entry in entries %}
<url><loc>{{ site.base_url }}{{ (entry.summary.address ~ ".html") | url_path }}</loc></url>
{% endfor %}
{% for listed in decisions %}
<url><loc>{{ site.base_url }}{{ listed.address }}.html</loc></url>
{% endfor %}
{% for guide in guides %}
{% if loop.first %}
<url><loc>{{ site.base_url }}guides/index.html</loc></url>
{% endif %}
<url><loc>{{ site.base_url }}{{ (guide.address ~ ".html") | url_path }}</loc></url>
{% endfor %}
</urlset>
