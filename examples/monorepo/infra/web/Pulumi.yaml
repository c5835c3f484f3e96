name: web
runtime: nodejs
