<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
<url><loc>https://contracts.example/docs/index.html</loc></url>
<url><loc>https://contracts.example/docs/changelog.html</loc></url>
<url><loc>https://contracts.example/docs/contracts/agents.approval.html</loc></url>
<url><loc>https://contracts.example/docs/contracts/agents.event.html</loc></url>
<url><loc>https://contracts.example/docs/contracts/agents.run.html</loc></url>
<url><loc>https://contracts.example/docs/contracts/agents.step.html</loc></url>
<url><loc>https://contracts.example/docs/contracts/identity.subject-ref.html</loc></url>
<url><loc>https://contracts.example/docs/adr/ADR-001.html</loc></url>
<url><loc>https://contracts.example/docs/guides/index.html</loc></url>
<url><loc>https://contracts.example/docs/guides/asking-for-approval.html</loc></url>
</urlset>
